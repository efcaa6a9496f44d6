import { createHash } from "node:crypto";
import { type Ask, type InboxItem, openAsks, type Thread } from "#shared/inbox.ts";
import { lastRejection, readLogs, standingRequest } from "#shared/log-lines.ts";
import { timeOf } from "#shared/story.ts";
import type { Issue } from "#shared/td.ts";

interface Case extends Thread {
  issue: Omit<Issue, "description" | "acceptance">;
}

const NOTE_LENGTH = 160;

const stampOf = (...parts: unknown[]) =>
  createHash("sha1").update(JSON.stringify(parts)).digest("base64url").slice(0, 8);
const noteOf = ({ text }: Pick<Ask, "text"> = { text: "" }) =>
  text.slice(0, NOTE_LENGTH).replace(/\s+/g, " ") + (text.length > NOTE_LENGTH ? "…" : "");

function reviewItem({ issue, logs, latest_handoff }: Case, asks: Ask[]): InboxItem {
  const ordered = readLogs(logs);
  const submitter = issue.review_requested_by_session ?? issue.implementer_session;
  // A submission with a reason logs only that reason, so it is known by its author.
  const submission = ordered.findLast(({ session_id }) => session_id === submitter);
  return {
    id: issue.id,
    kind: "review",
    since: submission ? timeOf(submission) : Date.parse(issue.updated_at),
    note: noteOf(asks[0]),
    stamp: stampOf("review", logs.length, latest_handoff?.id),
    ...(lastRejection(ordered) && { resubmitted: true }),
    ...(standingRequest(ordered) && { disputed: true }),
    ...(issue.active_review?.decision === "approved" && { approved: true }),
  };
}

/** What this issue needs from the human, if anything. */
export function itemFor(detail: Case, ownSessions: string[]): InboxItem | undefined {
  const { issue } = detail;
  const asks = openAsks(detail, ownSessions);
  if (issue.status === "in_review") return reviewItem(detail, asks);

  const latest = asks.findLast(({ kind }) => kind === "blocker") ?? asks[0];
  if (latest) {
    const kind = latest.kind === "blocker" && issue.status === "blocked" ? "blocked" : latest.kind;
    const asked = asks.map(({ kind, text, time }) => (kind === "blocker" ? [text, time] : text));
    return { id: issue.id, kind, since: latest.time, note: noteOf(latest), stamp: stampOf(kind, asked) };
  }
  return undefined;
}
