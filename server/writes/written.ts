import type { Project } from "#server/projects/project.ts";
import { issuesIn } from "#server/td/activity.ts";
import type { Comment, Issue, IssueDetail, Log, Review } from "#shared/td.ts";

/** The traces that the dashboard's own writes leave in td, by which one whose answer was lost is found. */

interface IssueChange {
  before: Issue;
  after: Issue;
}

export interface Written {
  logs: Log[];
  comments: Comment[];
  reviews: Review[];
  changes(): Promise<IssueChange[]>;
}

/** Newest first. Only td's activity list says who changed an issue, and it holds the last 50 entries. */
export async function ownChanges(project: Project, id: string, since: number): Promise<IssueChange[]> {
  const { activity } = (await project.td.monitor()).monitor;
  return activity
    .filter((entry) => entry.entity_type === "issue" && entry.issue_id === id)
    .filter((entry) => Date.parse(entry.timestamp) >= since && project.isOwn(entry.session_id))
    .map(issuesIn)
    .flatMap(({ before, after }) => (before && after ? { before, after } : []));
}

/** What the dashboard has written to an issue since then, apart from what it held `before`. */
export function writtenSince(project: Project, now: IssueDetail, since: number, before?: IssueDetail): Written {
  const earlier = before ? [...before.logs, ...before.comments, ...(before.issue.reviews ?? [])] : [];
  const known = new Set(earlier.map(({ id }) => id));
  const isOurs = (id: string, time: string, session: string) =>
    !known.has(id) && Date.parse(time) >= since && project.isOwn(session);
  return {
    logs: now.logs.filter((log) => isOurs(log.id, log.timestamp, log.session_id)),
    comments: now.comments.filter((comment) => isOurs(comment.id, comment.created_at, comment.session_id)),
    reviews: (now.issue.reviews ?? []).filter((review) =>
      isOurs(review.id, review.created_at, review.reviewer_session),
    ),
    changes: () => ownChanges(project, now.issue.id, since),
  };
}
