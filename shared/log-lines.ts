import { MOVE_LOGS, REJECTION_PREFIX } from "./markers.ts";
import { timeOf } from "./story.ts";
import type { Log } from "./td.ts";

/** Tells the lines that td writes into an issue's log from the agents' own words. */

export type Entry = Pick<Log, "message" | "type" | "timestamp" | "session_id">;

/** td writes its own lines as progress. A decision that begins with "Rejected: " is about an idea, not the issue. */
const writtenByTd = (form: RegExp) => (log: Entry) => log.type === "progress" && form.test(log.message);

const RECORDED_REVIEW = /^Review recorded \((\w+)\)(?: by .*?)?: (.*)/s;

export const isStart = writtenByTd(/^Started (work$|\(via )/);
export const isSubmission = writtenByTd(/^Submitted for review( via ws handoff --review)?$/);
export const isRejection = writtenByTd(new RegExp(`^(${MOVE_LOGS.reject}$|${REJECTION_PREFIX})`));
export const isUnblocking = writtenByTd(/^(Unblocked($|: )|Auto-unblocked \()/);
const isRecordedReview = writtenByTd(RECORDED_REVIEW);

const BARE_MOVES = new Set(Object.values(MOVE_LOGS));
const ROUTINE = [
  isStart,
  isSubmission,
  isRejection,
  isRecordedReview,
  writtenByTd(/^Cascaded (handoff|review|close|approval) from \S+$/),
  writtenByTd(/^(Auto-cascaded to \w+|Auto-unblocked|Closed after review \S+) \(/),
  writtenByTd(/^(Deferred until|Due date set:) [\d-]+( \(deferred \d+ times\))?$|^(Deferral|Due date) cleared$/),
];
/** Reviews and resume prompts list these types apart from plain progress. */
const LISTED_APART = ["decision", "blocker", "hypothesis", "tried", "result"];

/** Whether it says something about the work, unlike a verdict or a line that td wrote of its own accord. */
export const isTelling = (log: Entry) => !BARE_MOVES.has(log.message) && !ROUTINE.some((matches) => matches(log));
export const isProgress = (log: Entry) => isTelling(log) && !LISTED_APART.includes(log.type);

/**
 * Oldest first, since td orders times as text, which goes wrong between time zones. A "Rejected: …" that an agent logs
 * between its start and its submission is no verdict, and becomes a note.
 */
export function readLogs<Item extends Entry>(logs: Item[]): Item[] {
  let worker: string | undefined;
  return logs
    .toSorted((a, b) => timeOf(a) - timeOf(b))
    .map((log) => {
      if (isStart(log)) worker = log.session_id;
      else if (isSubmission(log) || log.session_id !== worker) worker = undefined;
      return worker !== undefined && isRejection(log) ? { ...log, type: "note" } : log;
    });
}

/** A verdict against the work. */
export type Objection = Entry & { reason: string };

export function lastRejection(logs: Entry[]): Objection | undefined {
  const log = logs.findLast(isRejection);
  return log && { ...log, reason: log.message.slice(REJECTION_PREFIX.length) };
}

/** A request for changes leaves the issue in review. It stands until another review is recorded. */
export function changesRequested(logs: Entry[]): Objection | undefined {
  const log = logs.findLast(isRecordedReview);
  const [, decision, reason = ""] = RECORDED_REVIEW.exec(log?.message ?? "") ?? [];
  return log && decision === "changes_requested" ? { ...log, reason } : undefined;
}

/** Such a request, unless the work has been sent back or submitted since. */
export function standingRequest(logs: Entry[]): Objection | undefined {
  return changesRequested(logs.slice(logs.findLastIndex((log) => isSubmission(log) || isRejection(log)) + 1));
}
