import type { Entry } from "./log-lines.ts";
import { PLACEHOLDER_HANDOFF, SEE_LOGS } from "./markers.ts";
import type { Handoff } from "./td.ts";

/** What an issue's log and handoff say, for a reviewer or the next agent. Logs are given oldest first. */

export type HandoffLists = Pick<Handoff, "done" | "remaining" | "decisions" | "uncertain">;

export const timeOf = ({ timestamp }: { timestamp: string }) => Date.parse(timestamp);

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
export function saysSomething(item: string): boolean {
  return !/^(none|nothing|na|no(open)?questions)?$/i.test(item.replace(/[^\p{L}\p{N}]+/gu, ""));
}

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
