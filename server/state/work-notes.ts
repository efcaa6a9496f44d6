import { readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { stampOf } from "#shared/node/paths.ts";
import type { ProjectFiles } from "./project-files.ts";

const MOST = { snapshots: 20, choices: 1000, landed: 1000, bytes: 200 * 2 ** 20, age: 90 * 24 * 3_600_000 };

const snapshotSchema = z.object({
  time: z.number(),
  checkout: z.string(),
  head: z.string().regex(/^\w+$/).nullable(),
  files: z.array(
    z.object({ path: z.string(), before: z.string(), after: z.string(), modified: z.number(), touched: z.number() }),
  ),
  /** If it was taken for the user's choice: the files that they chose. */
  chosen: z.array(z.string()).optional(),
});
const issueSchema = z.object({
  snapshots: z.array(snapshotSchema),
  /** The commit at each start, of which td tells only the last. */
  starts: z.array(z.object({ time: z.number(), head: z.string().regex(/^\w+$/) })).optional(),
  /** The code that the user last rejected. */
  rejected: z.object({ time: z.number(), code: z.string().regex(/^[\w.,]*$/) }).optional(),
});
const choiceSchema = z.object({
  id: z.string(),
  time: z.number(),
  /** A branch's name, or a worktree's folder. */
  branch: z.string().nullable(),
  /** Null for all of that branch. */
  commits: z.array(z.string()).nullable(),
});
const choicesSchema = z.object({ choices: z.array(choiceSchema) });
const landedSchema = z.object({ landed: z.array(z.string()) });

export type NotedSnapshot = z.infer<typeof snapshotSchema>;
export type StoredChoice = z.infer<typeof choiceSchema>;
type IssueNotes = z.infer<typeof issueSchema>;

const nameOf = (id: string) => `work/issues/${encodeURIComponent(id.toLowerCase())}`;

/** What td-tower notes about the code of one project's issues. Another dashboard may be writing the same files. */
export class WorkNotes {
  /** A git object folder with the contents of uncommitted, rejected and approved files. */
  readonly objects: string;
  private readonly known = new Map<string, { stamp: string; notes: IssueNotes }>();

  constructor(private readonly files: ProjectFiles) {
    this.objects = join(files.folder, "work/objects");
  }

  of(id: string): IssueNotes {
    const file = this.files.open(nameOf(id), issueSchema);
    const stamp = stampOf(file.path);
    if (!stamp) return { snapshots: [] };
    const known = this.known.get(id);
    const notes = known?.stamp === stamp ? known.notes : (file.read() ?? { snapshots: [] });
    this.known.set(id, { stamp, notes });
    return notes;
  }

  /** The first one stays, since it tells what was lying there before the work. */
  addSnapshot(id: string, snapshot: NotedSnapshot): void {
    const snapshots = [...this.of(id).snapshots, snapshot];
    if (snapshots.length > MOST.snapshots) snapshots.splice(1, 1);
    this.update(id, { snapshots });
  }

  addStart(id: string, start: { time: number; head: string }): void {
    const { starts = [] } = this.of(id);
    if (starts.every(({ time }) => time !== start.time))
      this.update(id, { starts: [...starts, start].slice(-MOST.snapshots) });
  }

  update(id: string, changes: Partial<IssueNotes>): void {
    this.files.open(nameOf(id), issueSchema).write({ ...this.of(id), ...changes });
  }

  choiceOf(id: string): StoredChoice | undefined {
    return this.files
      .open("choices", choicesSchema)
      .read()
      ?.choices.find((choice) => choice.id === id);
  }

  /** Without a choice, it forgets the issue's. Returns what went wrong, if anything. */
  choose(id: string, choice?: StoredChoice): string | undefined {
    const file = this.files.open("choices", choicesSchema);
    const others = file.read()?.choices.filter((other) => other.id !== id) ?? [];
    const { snapshots } = this.of(id);
    if (snapshots.some(({ chosen }) => chosen))
      this.update(id, { snapshots: snapshots.filter(({ chosen }) => !chosen) });
    return file.write({ choices: [...others, ...(choice ? [choice] : [])].slice(-MOST.choices) });
  }

  /** The approvals whose work was seen to be merged, and is not looked at again. */
  get landed(): string[] {
    return this.files.open("landed", landedSchema).read()?.landed ?? [];
  }

  addLanded(approvals: string[]): void {
    this.files.open("landed", landedSchema).write({ landed: [...this.landed, ...approvals].slice(-MOST.landed) });
  }

  /** Removes what is too old, and then the oldest until the rest fits. */
  async prune(): Promise<void> {
    const folder = join(this.files.folder, "work");
    const names = await readdir(folder, { recursive: true }).catch(() => []);
    const found = [];
    for (const name of names) {
      const stats = await stat(join(folder, name)).catch(() => undefined);
      if (stats?.isFile()) found.push({ name, time: stats.mtimeMs, size: Math.max(stats.size, stats.blksize) });
    }
    let bytes = 0;
    for (const { name, time, size } of found.sort((a, b) => b.time - a.time)) {
      bytes += size;
      if (bytes > MOST.bytes || time < Date.now() - MOST.age) await rm(join(folder, name), { force: true });
    }
    this.known.clear();
  }
}
