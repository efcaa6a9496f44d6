import { NO_HISTORY, withDetail } from "#server/replica/history.ts";
import { toKnownIssue } from "#server/replica/issues.ts";
import { readTimeline } from "#server/timeline/events.ts";
import type { HandoffPart, StatusChange } from "#shared/events.ts";
import { type Issue, issueDetailSchema } from "#shared/td.ts";

export const at = (second: number) => new Date(Date.UTC(2026, 2, 1, 9, 0, second)).toISOString();

/** The session `web` is the user. */
export type Line = [message: string, type?: string, session?: string];

interface Records {
  /** A second apart, from second 1. */
  lines?: Line[];
  /** At second 30. */
  handoff?: Partial<Record<HandoffPart, string[]>>;
  /** The user's. */
  comments?: Array<[second: number, text: string]>;
  /** What td's activity list showed each line to be. */
  seenAs?: Array<StatusChange | null>;
}

/** An issue with these records, as the server would read it. */
export function issueWith(fields: Partial<Issue>, { lines = [], handoff, comments = [], seenAs = [] }: Records = {}) {
  const id = "td-abc123";
  const detail = issueDetailSchema.parse({
    issue: { id, title: "Title", type: "task", priority: "P2", created_at: at(0), updated_at: at(0), ...fields },
    logs: lines.map(([message, type = "progress", session_id = "agent"], index) => ({
      id: `lg-${index}`,
      message,
      type,
      session_id,
      timestamp: at(index + 1),
    })),
    comments: comments.map(([second, text]) => ({
      id: `cm-${second}`,
      issue_id: id,
      session_id: "web",
      text,
      created_at: at(second),
    })),
    latest_handoff: handoff ? { id: "ho-1", issue_id: id, session_id: "agent", timestamp: at(30), ...handoff } : null,
  });
  const [issue, history] = [toKnownIssue(detail.issue, []), withDetail(NO_HISTORY, detail)];
  const timeline = readTimeline(issue, history, {
    actorOf: (session) => (session === "web" ? "user" : "agent"),
    times: new Map(),
    statusChanges: new Map(seenAs.map((change, index) => [`lg-${index}`, change])),
    edits: [],
  });
  return { detail, issue, history, timeline };
}
