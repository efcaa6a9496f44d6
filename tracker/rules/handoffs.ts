import { PLACEHOLDER_HANDOFF, SEE_LOGS } from "#shared/markers.ts";
import type { Handoff, Log } from "#shared/td.ts";

export const HANDOFF_PARTS = ["done", "remaining", "decisions", "uncertain"] as const;
export type HandoffContent = Pick<Handoff, (typeof HANDOFF_PARTS)[number]>;

export const emptyHandoff = (): HandoffContent => ({ done: [], remaining: [], decisions: [], uncertain: [] });
export const isEmptyHandoff = (content: HandoffContent) => HANDOFF_PARTS.every((part) => content[part].length === 0);

/** Adds `done:` and the like, over lists of items, to `content`. A line under no known heading is kept too, as done. */
export function parseHandoff(text: string, content = emptyHandoff()): HandoffContent {
  let items = content.done;
  for (const line of text.split("\n")) {
    const [, heading = "", rest = ""] = /^(\w+):(.*)$/.exec(line.trim()) ?? [];
    const part = HANDOFF_PARTS.find((name) => name === heading.toLowerCase() || name === `${heading.toLowerCase()}s`);
    if (part) items = content[part];
    const item = (part ? rest : line).trim().replace(/^[-*]\s+/, "");
    if (item) items.push(item);
  }
  return content;
}

const messagesOf = (logs: Log[]) => logs.map((log) => log.message);
const ROUTINE =
  /^(Started work$|Submitted for review$|(Approved|Rejected|Closed)($|: )|Cascaded review |Auto-unblocked )/;
const isRoutine = ({ type, message }: Log) => type === "progress" && ROUTINE.test(message);

/** The handoff that `review` writes for an issue that never had one. */
export function handoffForReview(logs: Log[]): HandoffContent {
  const notes = logs.slice(-50).filter((log) => !isRoutine(log));
  const done = messagesOf(notes.filter((log) => log.type !== "decision").slice(-8));
  return {
    done: done.length > 0 ? done : [PLACEHOLDER_HANDOFF],
    remaining: done.length > 0 ? [SEE_LOGS] : [],
    decisions: messagesOf(notes.filter((log) => log.type === "decision")),
    uncertain: [],
  };
}

/** The handoff that ends a work session when none is given. */
export function handoffForWorkSession(logs: Log[]): HandoffContent {
  return {
    done: messagesOf(logs.filter((log) => log.type !== "decision" && log.type !== "blocker")),
    remaining: [],
    decisions: messagesOf(logs.filter((log) => log.type === "decision")),
    uncertain: messagesOf(logs.filter((log) => log.type === "blocker")),
  };
}
