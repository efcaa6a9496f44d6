import { createHash } from "node:crypto";
import { EventEmitter } from "node:events";
import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { messageOf } from "#shared/node/failure.ts";
import { stampOf } from "#shared/node/paths.ts";
import type { StoredEvent } from "#shared/protocol.ts";
import {
  isMark,
  MAX_STORED_BYTES,
  MAX_VALUE_BYTES,
  MAX_VALUES,
  type SaveResult,
  type StoredName,
  type StoredValue,
  sizeOf,
  VALUE_TOO_LONG,
  type ValueChange,
} from "#shared/stored.ts";
import { folders, readStored, storedIn, unreadable, writeStored } from "./files.ts";

const FOLDER = join(folders.data, "values");
const LOOK_EVERY_MS = 500;
/** A folder's time may be this coarse. */
const MTIME_STEP_MS = 2000;
/** For this long a deletion is remembered, so that a change that it overtook cannot undo it. */
const DELETION_MS = 60_000;
const FULL = `it keeps ${MAX_VALUES.toLocaleString("en")} values or ${MAX_STORED_BYTES / 1e6} MB at most. Send or discard some drafts, or delete their files in ${FOLDER}.`;

const fileSchema = z.object({ name: z.string(), value: z.string(), changed: z.number(), series: z.string() });

/** The words are for whoever looks into the folder; the hash tells names apart. */
export function pathOf(name: string, folder = FOLDER): string {
  const words = name.replace(/\W+/g, "-").slice(0, 80);
  return join(folder, `${words}-${createHash("sha256").update(name).digest("hex").slice(0, 16)}.json`);
}

/**
 * The user's drafts, marks and settings. Each value is a file of its own, so dashboards that run at once need no
 * lock: each reads a value's file just before it replaces it, and looks twice a second for what the others wrote.
 */
export class Values extends EventEmitter<{ publish: [StoredEvent] }> {
  /** These three are keyed by path. */
  private readonly values = new Map<string, { stored: StoredValue; size: number }>();
  private readonly stamps = new Map<string, string>();
  private readonly problems = new Map<string, string>();
  private readonly news: StoredValue[] = [];
  private toldProblems = "";
  private lookedAt = 0;

  /** A value that is not `isKept` lasts for this run only. */
  constructor(private readonly isKept: (name: string) => boolean) {
    super();
    setInterval(() => this.look(), LOOK_EVERY_MS).unref();
  }

  get(name: StoredName): string {
    const path = pathOf(name);
    this.read(path);
    return this.values.get(path)?.stored.value ?? "";
  }

  snapshot(): StoredEvent {
    this.look();
    const values = Array.from(this.values.values(), ({ stored }) => stored);
    return { type: "stored", whole: true, values, problems: [...this.problems.values()] };
  }

  save(changes: ValueChange[]): SaveResult {
    // The limits count what earlier runs stored.
    if (this.lookedAt === 0) this.look();
    const result: SaveResult = { conflicts: [], refusals: [] };
    for (const { base, ...next } of changes) {
      const path = pathOf(next.name);
      this.read(path);
      const current = this.values.get(path)?.stored;
      try {
        if (current && current.series !== next.series && current.changed > base) result.conflicts.push(current);
        else if (!current || current.changed < next.changed) this.replace(path, next);
      } catch (error) {
        result.refusals.push({ name: next.name, message: messageOf(error) });
      }
    }
    this.publish();
    return result;
  }

  private replace(path: string, next: StoredValue): void {
    if (this.problems.has(path)) throw new Error(this.problems.get(path));
    if (next.value) this.makeRoom(path, sizeOf(next));
    if (this.isKept(next.name)) {
      if (next.value) writeStored(path, next);
      else rmSync(path, { force: true });
      // The next look reads it again, in case another dashboard wrote just after us.
      if (next.value) this.stamps.set(path, "unread");
      else this.stamps.delete(path);
    }
    this.remember(path, next);
  }

  private makeRoom(path: string, size: number): void {
    if (size > MAX_VALUE_BYTES) throw new Error(VALUE_TOO_LONG);
    const others = [...this.values].filter(([other, { stored }]) => other !== path && stored.value);
    let count = others.length + 1;
    let bytes = others.reduce((sum, [, other]) => sum + other.size, size);
    const marks = others.filter(([, { stored }]) => isMark(stored.name));
    marks.sort(([, a], [, b]) => b.stored.changed - a.stored.changed);
    const dropped: typeof marks = [];
    while (count > MAX_VALUES || bytes > MAX_STORED_BYTES) {
      const oldest = marks.pop();
      if (!oldest) throw new Error(FULL);
      dropped.push(oldest);
      count -= 1;
      bytes -= oldest[1].size;
    }
    for (const [markPath, { stored }] of dropped) this.replace(markPath, deletionOf(stored));
  }

  private remember(path: string, stored: StoredValue): void {
    const known = this.values.get(path)?.stored;
    if (known?.changed === stored.changed && known.value === stored.value) return;
    this.values.set(path, { stored, size: sizeOf(stored) });
    this.news.push(stored);
    if (stored.value) return;
    setTimeout(() => this.values.get(path)?.stored === stored && this.values.delete(path), DELETION_MS).unref();
  }

  /** Takes in one file, if it has changed. */
  private read(path: string): void {
    const stamp = stampOf(path);
    if (stamp === (this.stamps.get(path) ?? "")) return;
    const stored = readStored(path, fileSchema);
    const known = this.values.get(path)?.stored;
    this.stamps.set(path, stamp);
    this.problems.delete(path);
    if (stored && pathOf(stored.name) === path) this.remember(path, asLatest(stored, known));
    else if (stampOf(path)) this.problems.set(path, unreadable(path));
    else {
      this.stamps.delete(path);
      if (known?.value) this.remember(path, deletionOf(known));
    }
  }

  private look(): void {
    try {
      const touched = statSync(FOLDER, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
      if (touched > this.lookedAt - MTIME_STEP_MS || this.problems.size > 0) {
        this.lookedAt = Date.now();
        for (const path of new Set([...this.stamps.keys(), ...storedIn(FOLDER)])) this.read(path);
      }
      this.problems.delete(FOLDER);
    } catch (error) {
      this.problems.set(FOLDER, `Your drafts and settings cannot be read. ${messageOf(error)}`);
    }
    this.publish();
  }

  private publish(): void {
    const problems = [...this.problems.values()];
    if (this.news.length === 0 && problems.join() === this.toldProblems) return;
    this.toldProblems = problems.join();
    this.emit("publish", { type: "stored", values: this.news.splice(0), problems });
  }
}

const deletionOf = ({ name, changed }: StoredValue) => ({ name, value: "", changed: changed + 1, series: "" });

/** A change that waited out another dashboard's outage lands last, though it was made earlier. Tabs must still take it. */
function asLatest(stored: StoredValue, known: StoredValue | undefined): StoredValue {
  if (!known || known.changed < stored.changed) return stored;
  return known.value === stored.value ? known : { ...stored, changed: known.changed + 1 };
}
