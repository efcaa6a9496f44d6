import type { Comment, ExportEntry, Log } from "#shared/td.ts";
import type { StoredReview } from "#tracker/store/store.ts";
import { listIssues } from "./listing.ts";
import { byIssue, groupBy, withoutEmpties } from "./records.ts";
import type { View } from "./view.ts";

/** td's import takes no comments, reviews or logs without an issue, so these travel as ordinary logs. */

function commentAsLog({ text, created_at, ...comment }: Comment): Log {
  return { ...comment, work_session_id: "", message: text, type: "comment", timestamp: created_at };
}

function reviewAsLog(review: StoredReview): Log {
  const { id, issue_id, reviewer_session: session_id, reviewed_by, summary, created_at: timestamp } = review;
  const credit = reviewed_by ? `by ${reviewed_by}` : review.self_review && "self-review";
  const marks = [review.decision, credit, review.superseded_at && "superseded"].filter(Boolean);
  const message = `Review (${marks.join(", ")})${summary && `: ${summary}`}`;
  return { id, issue_id, session_id, work_session_id: "", message, type: "review", timestamp };
}

/** One issue's copy of a log that shows on several. */
export const copyFor = (issueId: string, log: Log): Log => ({ ...log, id: `${log.id}-${issueId}`, issue_id: issueId });

/** `all` adds the deleted issues. */
export function exportEntries(view: View, all: boolean): ExportEntry[] {
  const { store } = view;
  const stored = store.logs.inOrder();
  const shared = groupBy(stored, (log) => (log.issue_id ? "" : log.work_session_id));
  const storedIds = new Set(stored.map((log) => log.id));
  const carried = [
    ...store.tags
      .all()
      .flatMap((tag) => (shared.get(tag.work_session_id) ?? []).map((log) => copyFor(tag.issue_id, log))),
    ...store.comments.all().map(commentAsLog),
    ...store.reviews.all().map(reviewAsLog),
    // Importing an export over its own project has stored these as logs already.
  ].filter((log) => !storedIds.has(log.id));

  const logs = byIssue([...stored, ...carried]);
  const handoffs = byIssue(store.handoffs.newestFirst());
  const dependencies = byIssue(store.dependencies.all());
  const files = byIssue(store.files.all());
  return listIssues(view, { deleted: all ? "too" : undefined }).issues.map((issue) => ({
    issue,
    logs: (logs.get(issue.id) ?? []).sort((a, b) => Date.parse(a.timestamp) - Date.parse(b.timestamp)),
    handoffs: handoffs.get(issue.id) ?? [],
    dependencies: (dependencies.get(issue.id) ?? []).map(({ dep_id, ...edge }) => edge),
    files: files.get(issue.id) ?? [],
  }));
}

/** What `td import` reads, one issue to a line. */
export function exportJson(entries: ExportEntry[]): string {
  const lines = entries.map(({ issue, logs, handoffs, ...rest }) =>
    JSON.stringify({
      issue: withoutEmpties(issue),
      logs: logs.map(withoutEmpties),
      handoffs: handoffs.map(withoutEmpties),
      ...rest,
    }),
  );
  return `[\n${lines.join(",\n")}\n]`;
}
