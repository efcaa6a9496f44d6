import { createHash } from "node:crypto";
import type { Project } from "#server/projects/project.ts";
import { timelinesOf } from "#server/timeline/timelines.ts";
import { readReviewData } from "#server/work/review-data.ts";
import type { Detail } from "#shared/api.ts";
import { type IssueVersion, versionOfRow } from "#shared/issue-version.ts";
import type { Issue, IssueDetail } from "#shared/td.ts";

const digest = (value: unknown) => createHash("sha256").update(JSON.stringify(value)).digest("base64url").slice(0, 16);

export const textDigest = ({ title, description, acceptance }: Issue) => digest([title, description, acceptance]);

/** An issue as the page gets it, with what a write that depends on it must say that it saw. */
export function toDetail(project: Project, records: IssueDetail): Detail {
  const { issue, logs, dependencies, blocked_by } = records;
  const timeline = timelinesOf(project).ofDetail(records);
  const others = timeline.events.filter(({ kind, actor }) => kind === "comment" && actor !== "user");
  const seen = {
    ...versionOfRow(issue),
    handoff: digest(timeline.handoff?.id ?? ""),
    log: digest(logs.map((log) => log.id)),
    comments: digest(others.map((comment) => comment.id).sort()),
    text: textDigest(issue),
  };
  return { issue, dependencies, blocked_by, ...timeline, seen };
}

/** The version with the issue's commits, which a verdict covers too. */
export async function withCommits(project: Project, records: IssueDetail): Promise<IssueVersion> {
  const { work } = await readReviewData(project, records);
  // git takes a while, and td's state must be the last thing read before the write.
  return { ...toDetail(project, await project.read(records.issue.id)).seen, commits: work.digest };
}
