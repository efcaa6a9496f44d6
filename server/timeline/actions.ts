import { subjectOf } from "#server/td/activity.ts";
import { FEED_LENGTH, type Happening, type Move } from "#shared/activity.ts";
import { timeOf } from "#shared/story.ts";
import { type Activity, issueSchema } from "#shared/td.ts";
import { TRANSITIONS } from "#shared/vocabulary.ts";
import { type Field, fieldChanges } from "./field-changes.ts";
import { mayBeMove } from "./happenings.ts";

/** A transition's log is written in a second commit, at most this much later. */
const LOG_DELAY = 6000;
/** A log leaves the feed before it is forgotten here. */
const REMEMBERED_LOGS = 2 * FEED_LENGTH;

/** Stands for the issue as a whole, which a delete or a restore changes. */
export type Aspect = Field | "existence";

export interface Reading {
  /** What no issue's record tells of: edits, deletes and dependencies. */
  edits: Happening[];
  /** What the actions account for, by issue. */
  told: Array<[issue: string, aspect: Aspect]>;
}

function issueIn(json: string) {
  try {
    return issueSchema.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}

function moveOf(action: string, from: string): Move | undefined {
  if (action === "reopen" && from === "in_progress") return "unstart";
  if (action === "close_after_review") return "close";
  return TRANSITIONS.find((transition) => transition === action);
}

function linkOf(entry: Activity): string | undefined {
  const { depends_on_id } = subjectOf(entry);
  if (entry.action === "add_dependency") return `Now waits for ${depends_on_id}.`;
  if (entry.action === "remove_dependency") return `No longer waits for ${depends_on_id}.`;
}

/**
 * Reads td's activity list for what only it knows: who changed which field, and which logs are the reasons of
 * transitions. Logs and comments are taken from the issues instead, since the list repeats them and can overflow.
 */
export class Actions {
  readonly knownMoves = new Map<string, Move | null>();
  /** Transitions whose log has not been seen yet, by issue. */
  private awaiting = new Map<string, { move: Move; session: string; time: number }>();

  /** `entries` are oldest first. */
  read(entries: Activity[]): Reading {
    const reading: Reading = { edits: [], told: [] };
    for (const entry of entries) {
      if (entry.type === "log") this.readLog(entry);
      else if (entry.type === "action") this.readAction(entry, reading);
    }
    this.awaiting = new Map([...this.awaiting].slice(-entries.length - 50));
    for (const id of [...this.knownMoves.keys()].slice(0, -REMEMBERED_LOGS)) this.knownMoves.delete(id);
    return reading;
  }

  private readLog(log: Activity): void {
    const transition = this.awaiting.get(log.issue_id);
    const isItsLog =
      transition?.session === log.session_id && timeOf(log) - transition.time <= LOG_DELAY && mayBeMove(log.log_type);
    if (isItsLog) this.awaiting.delete(log.issue_id);
    this.knownMoves.set(log.entity_id, isItsLog ? transition.move : null);
  }

  private readAction(entry: Activity, { edits, told }: Reading): void {
    const { action, issue_id: issue, session_id: session } = entry;
    const stamp = { id: entry.entity_id, issue, session, time: timeOf(entry), source: "edit" } as const;
    if (entry.entity_type !== "issue") {
      const text = linkOf(entry);
      if (text) edits.push({ ...stamp, issue: subjectOf(entry).issue_id ?? "", kind: "update", text });
      return;
    }
    const [before, after] = [issueIn(entry.previous_data), issueIn(entry.new_data)];
    if (action === "delete" || action === "restore") {
      told.push([issue, "existence"]);
      edits.push({ ...stamp, kind: action, text: action === "delete" ? (before?.title ?? "") : "" });
    } else if (before && after) {
      const changes = fieldChanges(before, after);
      for (const field of changes.keys()) told.push([issue, field]);
      const move = moveOf(action, before.status);
      if (move) this.awaiting.set(issue, { move, session, time: stamp.time });
      else if (changes.size > 0) edits.push({ ...stamp, kind: "update", text: [...changes.values()].join(" ") });
    }
  }
}
