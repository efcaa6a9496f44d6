import { MOVE_LOGS, PLACEHOLDER_HANDOFF, REJECTION_PREFIX, SEE_LOGS } from "./markers.ts";
import type { Handoff, Log } from "./td.ts";

/** What an issue's log and handoff say, for a reviewer or the next agent. Logs are given oldest first. */

export type Entry = Pick<Log, "message" | "type" | "timestamp">;
export type HandoffLists = Pick<Handoff, "done" | "remaining" | "decisions" | "uncertain">;

export const timeOf = ({ timestamp }: { timestamp: string }) => Date.parse(timestamp);

/** td orders times as text, which goes wrong between time zones. */
export function oldestFirst<Item extends { timestamp: string }>(items: Item[]): Item[] {
  return items.toSorted((a, b) => timeOf(a) - timeOf(b));
}

/** td writes its own lines as progress. A decision that begins with "Rejected: " is about an idea, not the issue. */
const writtenByTd = (form: RegExp) => (log: Omit<Entry, "timestamp">) =>
  log.type === "progress" && form.test(log.message);

export const isStart = writtenByTd(/^Started (work$|\(via )/);
export const isRejection = writtenByTd(new RegExp(`^(${MOVE_LOGS.reject}$|${REJECTION_PREFIX})`));
export const isUnblocking = writtenByTd(/^(Unblocked($|: )|Auto-unblocked \()/);
export const isSubmission = writtenByTd(/^Submitted for review( via ws handoff --review)?$/);

const ROUTINE = [
  isStart,
  isRejection,
  isSubmission,
  writtenByTd(/^Cascaded (handoff|review|close|approval) from \S+$/),
  writtenByTd(/^(Auto-cascaded to \w+|Auto-unblocked|Closed after review \S+|Review recorded) \(/),
  writtenByTd(/^(Deferred until|Due date set:) [\d-]+( \(deferred \d+ times\))?$|^(Deferral|Due date) cleared$/),
];

export function lastRejection<Item extends Entry>(logs: Item[]): (Item & { reason: string }) | undefined {
  const log = logs.findLast(isRejection);
  return log && { ...log, reason: log.message.slice(REJECTION_PREFIX.length) };
}

const BARE_MOVES = new Set(Object.values(MOVE_LOGS));

/** Whether it says something about the work, unlike a rejection or a line that td wrote of its own accord. */
export const isTelling = (log: Entry) => !BARE_MOVES.has(log.message) && !ROUTINE.some((matches) => matches(log));

/** Reviews and resume prompts list these types apart from plain progress. */
const LISTED_APART = ["decision", "blocker", "hypothesis", "tried", "result"];

export const isProgress = (log: Entry) => isTelling(log) && !LISTED_APART.includes(log.type);

/** `assembled` is what td puts together from the log when an agent submits without a handoff. */
export type HandoffKind = "missing" | "placeholder" | "empty" | "assembled" | "written";

export function handoffKind(handoff: HandoffLists | null | undefined): HandoffKind {
  if (!handoff) return "missing";
  const items = [handoff.done, handoff.remaining, handoff.decisions, handoff.uncertain].flat();
  const isStub = (item: string) => item === PLACEHOLDER_HANDOFF || item === SEE_LOGS || /^Cascaded from /.test(item);
  if (items.every((item) => !item.trim())) return "empty";
  if (items.every(isStub)) return "placeholder";
  return handoff.remaining.includes(SEE_LOGS) ? "assembled" : "written";
}

/** "None" and its like, which agents write to fill a section. */
export const saysSomething = (item: string) => !/^\W*(none|nothing|n\/?a|no (open )?questions)?\W*$/i.test(item);

export interface Attempt<Item> {
  /** A hypothesis or something tried; missing for a result that stands alone. */
  tried?: Item;
  results: Item[];
}

/** Pairs each hypothesis or thing tried with the results logged before the next one. */
export function attemptsIn<Item extends Entry>(logs: Item[]): Array<Attempt<Item>> {
  const attempts: Array<Attempt<Item>> = [];
  for (const log of logs) {
    const open = attempts.at(-1);
    if (log.type === "tried" || log.type === "hypothesis") attempts.push({ tried: log, results: [] });
    else if (log.type === "result" && open?.tried) open.results.push(log);
    else if (log.type === "result") attempts.push({ results: [log] });
  }
  return attempts;
}

export function decisionsIn(logs: Entry[], handoff: HandoffLists | null): string[] {
  const logged = logs.filter(({ type }) => type === "decision").map(({ message }) => message);
  return [...new Set([...logged, ...(handoff?.decisions ?? [])])].filter(saysSomething);
}

export const progressTitle = (handoff: HandoffLists | null) =>
  handoffKind(handoff) === "written" ? "Logged since the handoff" : "Log";
