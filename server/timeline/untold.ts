import { randomUUID } from "node:crypto";
import type { KnownIssue } from "#server/replica/issues.ts";
import type { Revision } from "#server/replica/records.ts";
import type { Happening } from "#shared/activity.ts";
import type { Aspect } from "./actions.ts";
import { fieldChanges } from "./field-changes.ts";

interface Seen {
  at: number;
  happening: Happening;
}

/**
 * Changes seen in the issues that td's activity list has yet to account for. What it never does, because it
 * overflowed or the change was imported, is told without an author.
 */
export class Untold {
  private readonly changes = new Map<string, Seen & { aspect: Aspect }>();

  get size(): number {
    return this.changes.size;
  }

  notice({ id: issue, before, after }: Revision<KnownIssue>): void {
    if (!before) return;
    const at = Date.now();
    const changes: Map<Aspect, string> = after ? fieldChanges(before, after) : new Map([["existence", before.title]]);
    for (const [aspect, text] of changes) {
      const stamp = { id: randomUUID(), issue, session: "", time: after ? Date.parse(after.updated_at) : at };
      const happening: Happening = { ...stamp, source: "edit", kind: after ? "update" : "delete", text };
      this.changes.set(`${issue} ${aspect}`, { at, aspect, happening });
    }
  }

  forget(issue: string, aspect: Aspect): void {
    this.changes.delete(`${issue} ${aspect}`);
  }

  /** Hands over those that were seen before `time`. */
  take(time: number): Array<Seen & { aspect: Aspect }> {
    const due = [...this.changes].filter(([, { at }]) => at < time);
    for (const [key] of due) this.changes.delete(key);
    return due.map(([, change]) => change);
  }
}
