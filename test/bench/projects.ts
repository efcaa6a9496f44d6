import { cp } from "node:fs/promises";
import { join } from "node:path";
import type { ScratchProject } from "#test/support/project.ts";
import type { Sandbox } from "#test/support/sandbox.ts";
import type { Tracker } from "#test/support/tracker.ts";
import { backlog } from "./backlog.ts";

/** Every measurement gets copies of its own, since an import is slow and measuring writes. */
export class Projects {
  private readonly originals = new Map<string, Promise<ScratchProject>>();
  private copies = 0;

  constructor(
    private readonly sandbox: Sandbox,
    readonly seed: number,
  ) {}

  async seeded(tracker: Tracker, size: number): Promise<ScratchProject> {
    const name = `${tracker.kind}-${size}`;
    const original = this.originals.get(name) ?? this.import(name, tracker, size);
    this.originals.set(name, original);
    return this.copyOf((await original).root, tracker);
  }

  /** The tracker's data alone is copied, into a new repository. */
  async copyOf(root: string, tracker: Tracker): Promise<ScratchProject> {
    const copy = await this.sandbox.project(`project-${++this.copies}`, tracker);
    await cp(join(root, tracker.folder), join(copy.root, tracker.folder), { recursive: true });
    return copy;
  }

  private async import(name: string, tracker: Tracker, size: number): Promise<ScratchProject> {
    const project = await this.sandbox.project(name, tracker);
    await project.seed(backlog(size, this.seed));
    return project;
  }
}
