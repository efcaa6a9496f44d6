import { randomUUID } from "node:crypto";
import { z } from "zod";
import type { KnownIssue } from "#server/replica/issues.ts";
import type { Revision } from "#server/replica/records.ts";
import { issuesIn, type NewActivity, rowIn } from "#server/td/activity.ts";
import { LOG_KINDS, type StatusChange } from "#shared/events.ts";
import type { Activity } from "#shared/td.ts";
import { TRANSITIONS } from "#shared/vocabulary.ts";
import { COMMAND_MS, MOMENT, toSecond } from "./events.ts";
import { fieldChanges } from "./field-changes.ts";
import type { Observations, ObservedEvent } from "./observations.ts";
import { readWording } from "./wording.ts";

const textField = z.string().default("");
const recordSchema = z.object({
  id: textField,
  issue_id: textField,
  depends_on_id: textField,
  message: textField,
  type: textField,
  timestamp: textField,
  created_at: textField,
  updated_at: textField,
});
type ActionRecord = z.infer<typeof recordSchema>;
type Stamp = Pick<ObservedEvent, "id" | "issue" | "time" | "session">;

const LINKS: Record<string, string> = { add_dependency: "Now waits for", remove_dependency: "No longer waits for" };

function statusChangeOf(action: string, from: string): StatusChange | undefined {
  if (action === "reopen" && from === "in_progress") return "unstart";
  if (action === "close_after_review") return "close";
  return TRANSITIONS.find((transition) => transition === action);
}

/** `td unstart` gives its status change and its log one instant, and td lists such actions in any order. */
function changesFirst(actions: Activity[]): Activity[] {
  const byInstant = new Map<string, Activity[]>();
  for (const action of actions) {
    const record = rowIn(action.new_data, recordSchema);
    const isChange = action.entity_type === "issue";
    const instant =
      (isChange ? record?.updated_at : action.entity_type === "logs" && record?.timestamp) || action.entity_id;
    byInstant.set(instant, [...(byInstant.get(instant) ?? []), action]);
  }
  const rank = ({ entity_type }: Activity) => Number(entity_type !== "issue");
  return [...byInstant.values()].flatMap((group) => group.sort((a, b) => rank(a) - rank(b)));
}

/** Notes what td's activity list alone knows: who edited what, which logs are status changes, and the exact order. */
export class ActivityReader {
  /** Status changes whose log has not come yet, by issue. */
  private readonly awaitingLog = new Map<string, Stamp & { change: StatusChange }>();
  /** Changes seen in the issues that no entry has accounted for yet, by issue and field. */
  private readonly unexplained = new Map<string, { seenAt: number; event: ObservedEvent }>();
  private latest = 0;
  /** While the list may begin between a status change and its log: the issues whose first log has passed. */
  private anchored?: Set<string>;

  constructor(private readonly observations: Observations) {}

  /** Returns the ids of the issues that it learned of. */
  read({ entries, initial, overflowed }: NewActivity): string[] {
    this.anchored = initial || overflowed ? new Set() : undefined;
    // Each log and comment is listed twice. The copy that is an action has the whole record.
    return changesFirst(entries.filter(({ type }) => type === "action")).flatMap((entry) => this.readAction(entry));
  }

  /** What the list never accounts for, because it overflowed or the change was imported, has no known author. */
  expect({ id: issue, before, after }: Revision<KnownIssue>): void {
    if (!before) return;
    const seenAt = Date.now();
    const changes = after ? fieldChanges(before, after) : new Map([["existence", before.title]]);
    for (const [field, text] of changes) {
      const stamp = { id: randomUUID(), issue, session: "", time: after ? Date.parse(after.updated_at) : seenAt };
      const status = field === "status" ? { status: after?.status } : {};
      this.unexplained.set(`${issue} ${field}`, {
        seenAt,
        event: { ...stamp, ...status, kind: after ? "edit" : "delete", text },
      });
    }
  }

  get hasUnexplained(): boolean {
    return this.unexplained.size > 0;
  }

  /** Gives up on the changes that were seen before `time`, and hands them over. */
  takeUnexplained(time: number): ObservedEvent[] {
    const due = [...this.unexplained].filter(([, { seenAt }]) => seenAt < time);
    for (const [key] of due) this.unexplained.delete(key);
    return due.map(([, { event }]) => event);
  }

  private readAction(entry: Activity): string[] {
    const { action, entity_type: entity, session_id: session } = entry;
    const record = rowIn(entry.new_data || entry.previous_data, recordSchema);
    if (!record) return [];
    const isNew = (action === "create" || action === "handoff") && entry.new_data !== "";
    const time = this.timeOf(entry, isNew ? record.timestamp || record.created_at : "");
    if (isNew && !this.observations.times.has(record.id)) this.observations.times.set(record.id, time);

    const stamp = { id: entry.entity_id, issue: entity === "issue" ? entry.issue_id : record.issue_id, session, time };
    if (entity === "issue") this.readIssueAction(entry, stamp);
    else if (entity === "logs" && isNew) this.readLog(record, stamp);
    else if (LINKS[action])
      this.observations.add({ ...stamp, kind: "edit", text: `${LINKS[action]} ${record.depends_on_id}.` });
    return [stamp.issue];
  }

  /** Entries are in their true order, but only some have a time finer than a second. */
  private timeOf({ timestamp }: Activity, exact: string): number {
    const time = Date.parse(exact || timestamp);
    this.latest = toSecond(time) === toSecond(this.latest) ? Math.max(time, this.latest + MOMENT) : time;
    return this.latest;
  }

  private readLog(log: ActionRecord, stamp: Stamp): void {
    const { id, type, message: text } = log;
    if (!stamp.issue) {
      this.observations.add({ ...stamp, id, kind: LOG_KINDS.find((kind) => kind === type) ?? "progress", text });
      return;
    }
    const { statusChanges } = this.observations;
    const awaited = this.awaitingLog.get(stamp.issue);
    const wording = readWording(log);
    if (awaited?.session === stamp.session && stamp.time - awaited.time <= COMMAND_MS) {
      this.awaitingLog.delete(stamp.issue);
      statusChanges.set(id, awaited.change);
    } else if (wording && !wording.actor && !statusChanges.has(id) && (this.anchored?.has(stamp.issue) ?? true)) {
      // A recorded review changes no status, and is still td's line.
      if (wording.kind !== "approval_recorded" && wording.kind !== "changes_requested") statusChanges.set(id, null);
    }
    this.anchored?.add(stamp.issue);
  }

  private readIssueAction(entry: Activity, stamp: Stamp): void {
    const { action } = entry;
    const { before, after } = issuesIn(entry);
    if (action === "delete" || action === "restore") {
      this.unexplained.delete(`${stamp.issue} existence`);
      this.observations.add({ ...stamp, kind: action, text: action === "delete" ? (before?.title ?? "") : "" });
    } else if (before && after) {
      const changes = fieldChanges(before, after);
      for (const field of changes.keys()) this.unexplained.delete(`${stamp.issue} ${field}`);
      const change = statusChangeOf(action, before.status);
      const status = changes.has("status") ? { status: after.status } : {};
      if (change) this.awaitingLog.set(stamp.issue, { ...stamp, change });
      else if (changes.size > 0)
        this.observations.add({ ...stamp, ...status, kind: "edit", text: [...changes.values()].join(" ") });
    }
  }
}
