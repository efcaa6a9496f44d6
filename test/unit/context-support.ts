import { mkdir, symlink, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { memoryFolderName, placesOf } from "#server/context/places.ts";
import { ProjectContext } from "#server/context/project-context.ts";
import type { Sandbox } from "#test/support/sandbox.ts";
import { test as base } from "#test/support/vitest.ts";

export const USE_TD = "Run `td usage --new-session` first.\n";
export const numbered = (count: number, text = "Rule") =>
  Array.from({ length: count }, (_, index) => `- ${text} ${index + 1}\n`).join("");

/** A project folder and a scratch home. Paths start at the project, at `~/` or at `memory/`. */
export class Workspace {
  readonly root: string;
  readonly context: ProjectContext;
  changes = 0;

  constructor(
    private readonly sandbox: Sandbox,
    env: NodeJS.ProcessEnv = {},
    name = "my_app.v2",
  ) {
    this.root = join(sandbox.path, name);
    this.context = new ProjectContext(placesOf(this.root, { ...sandbox.env, ...env }), () => this.changes++);
    sandbox.onDispose(() => this.context.close());
  }

  path(name: string): string {
    const inHome = name.replace(/^memory\//, `~/.claude/projects/${memoryFolderName(this.root)}/memory/`);
    return inHome.startsWith("~/") ? join(this.sandbox.home, inHome.slice(2)) : join(this.root, name);
  }

  async write(files: Record<string, string | { linkTo: string }>): Promise<void> {
    for (const [name, content] of Object.entries(files)) {
      await mkdir(dirname(this.path(name)), { recursive: true });
      if (typeof content === "string") await writeFile(this.path(name), content);
      else await symlink(content.linkTo, this.path(name));
    }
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
