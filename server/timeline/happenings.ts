import type { History } from "#server/replica/history.ts";
import type { KnownIssue } from "#server/replica/issues.ts";
import type { Happening, Move } from "#shared/activity.ts";
import { isStart } from "#shared/log-lines.ts";
import { MOVE_LOGS } from "#shared/markers.ts";
import { handoffKind, saysSomething, timeOf } from "#shared/story.ts";
import type { Handoff, Log } from "#shared/td.ts";

/** The transition that td's activity list showed to have written a log, by the log's id; null if none did. */
export type KnownMoves = ReadonlyMap<string, Move | null>;

const MOVE_WORDS = Object.entries(MOVE_LOGS) as Array<[Move, string]>;
const CASCADE_LOGS: Array<[Move, RegExp]> = [
  ["review", /^(Auto-cascaded to in_review|Cascaded review from) /],
  ["close", /^Auto-cascaded to closed /],
  ["unblock", /^Auto-unblocked /],
];

/** A decision that begins with "Rejected: " is about an idea, not the issue. */
export const mayBeMove = (logType: string) => ["progress", "blocker", "security"].includes(logType);

function fromLog(log: Log, issue: string, knownMoves: KnownMoves): Happening {
  const { id, type } = log;
  const message = isStart(log) ? MOVE_LOGS.start : log.message;
  const stamp = { id, issue, session: log.session_id, time: timeOf(log) };
  const known = knownMoves.get(id);
  const [worded, words = ""] =
    MOVE_WORDS.find(([, words]) => message === words || message.startsWith(`${words}: `)) ?? [];
  const guessed = known === null && message !== words ? undefined : worded;
  const move = mayBeMove(type) && (known ?? guessed ?? CASCADE_LOGS.find(([, form]) => form.test(message))?.[0]);
  if (!move) return { ...stamp, source: "log", kind: type || "progress", text: log.message };
  return { ...stamp, source: "move", kind: move, text: move === worded ? message.slice(words.length + 2) : message };
}

function summaryOf(handoff: Handoff): string {
  const { done, remaining, decisions, uncertain } = handoff;
  const lists = { Done: done, Remaining: remaining, Decisions: decisions, Uncertain: uncertain };
  return Object.entries(lists)
    .map(([heading, items]) => [heading, items.filter(saysSomething).join("; ")])
    .flatMap(([heading, items]) => (items ? `${heading}: ${items}` : []))
    .join("\n");
}

/** All that an issue's own record tells of, oldest first. */
export function happeningsOf(issue: KnownIssue, history: History | undefined, knownMoves: KnownMoves): Happening[] {
  const { logs = [], handoffs = [], comments = [] } = history ?? {};
  const stamp = (id: string, session: string | null, time: string) => ({
    id,
    issue: issue.id,
    session: session ?? "",
    time: Date.parse(time),
  });
  const lines = logs.map((log) => fromLog(log, issue.id, knownMoves));
  const notes = [
    // What td makes up for an agent that wrote no handoff is not the agent's doing.
    ...handoffs
      .filter((handoff) => handoffKind(handoff) === "written")
      .map((h) => ({ ...stamp(h.id, h.session_id, h.timestamp), kind: "handoff" as const, text: summaryOf(h) })),
    ...comments.map((c) => ({ ...stamp(c.id, c.session_id, c.created_at), kind: "comment" as const, text: c.text })),
  ];
  // Within one second, a submission most likely followed the handoff.
  const submitted = lines.findLastIndex(({ source, kind }) => source === "move" && kind === "review");
  const happenings: Happening[] = [
    {
      ...stamp(`${issue.id} create`, issue.creator_session, issue.created_at),
      source: "edit",
      kind: "create",
      text: "",
    },
    ...lines.slice(0, submitted < 0 ? undefined : submitted),
    ...notes.map((note) => ({ ...note, source: "note" as const })),
    ...(submitted < 0 ? [] : lines.slice(submitted)),
  ];
  return happenings.sort((a, b) => a.time - b.time);
}

export function cut(text: string, length: number): string {
  // The cut may fall inside a surrogate pair.
  return text.length > length ? `${text.slice(0, length).replace(/\p{Surrogate}/gu, "")}…` : text;
}
