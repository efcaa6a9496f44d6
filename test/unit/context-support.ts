import { join } from "node:path";
import { placesOf } from "#server/features/context/places.ts";
import { ProjectContext } from "#server/features/context/project-context.ts";
import { ContextFiles } from "#test/support/context-files.ts";
import type { Sandbox } from "#test/support/sandbox.ts";
import { test as base } from "#test/support/vitest.ts";

/** A project folder with no tracker, and its scan. */
export class Workspace extends ContextFiles {
  readonly context: ProjectContext;
  changes = 0;

  constructor(sandbox: Sandbox, env: NodeJS.ProcessEnv = {}, name = "my_app.v2") {
    super(join(sandbox.path, name), sandbox.home);
    this.context = new ProjectContext(placesOf(this.root, { ...sandbox.env, ...env }), () => this.changes++);
    sandbox.onDispose(() => this.context.close());
  }

  /** Each file's kind, or why it was not read. */
  async files(): Promise<Record<string, string>> {
    const { files } = await this.context.report();
    return Object.fromEntries(files.map(({ path, kind, unread }) => [short(path), unread ?? kind]));
  }

  async findings(): Promise<string[]> {
    const { findings } = await this.context.report();
    return findings.map(({ check, path, line }) => `${check} ${short(path)}:${line}`);
  }
}

export const short = (path: string) => path.replace(/^~\/\.claude\/projects\/[^/]+\//, "");

export const test = base.extend<{ workspace: Workspace }>({
  workspace: async ({ sandbox }, use) => use(new Workspace(sandbox)),
});
