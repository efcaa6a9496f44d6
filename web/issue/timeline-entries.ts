import { isRejection, readLogs } from "#shared/log-lines.ts";
import type { IssueDetail, Review } from "#shared/td.ts";

export interface TimelineEntry {
  id: string;
  source: "log" | "comment" | "review";
  /** A log's type, `rejection`, `comment`, or a review's decision. */
  kind: string;
  session: string;
  time: number;
  text: string;
  note?: string;
  /** For an approval, the session that did the work. */
  worker?: string | null;
}

function noteOn({ reviewed_by, self_review, superseded_at }: Review): string {
  const notes = [
    reviewed_by && `reviewed by ${reviewed_by}`,
    self_review && "self-review",
    superseded_at && "superseded",
  ];
  return notes.filter(Boolean).join(", ");
}

/** Logs, comments and reviews, oldest first. Within one second, td's order stands. */
export function timelineOf({ logs, comments, issue }: IssueDetail): TimelineEntry[] {
  const entries: TimelineEntry[] = [
    ...readLogs(logs).map((log) => ({
      id: log.id,
      source: "log" as const,
      kind: isRejection(log) ? "rejection" : log.type,
      session: log.session_id,
      time: Date.parse(log.timestamp),
      text: log.message,
    })),
    ...comments.map(({ id, session_id, created_at, text }) => ({
      id,
      source: "comment" as const,
      kind: "comment",
      session: session_id,
      time: Date.parse(created_at),
      text,
    })),
    ...(issue.reviews ?? []).map((review) => ({
      id: review.id,
      source: "review" as const,
      kind: review.decision,
      session: review.reviewer_session,
      time: Date.parse(review.created_at),
      text: review.summary,
      note: noteOn(review),
      worker: review.decision === "approved" ? (review.requested_by_session ?? issue.implementer_session) : null,
    })),
  ];
  return entries.sort((a, b) => Math.floor(a.time / 1000) - Math.floor(b.time / 1000));
}
