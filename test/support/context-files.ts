import { mkdir, symlink, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";

export const USE_TD = "Run `td usage --new-session` first.\n";
export const numbered = (count: number, text = "Rule") =>
  Array.from({ length: count }, (_, index) => `- ${text} ${index + 1}\n`).join("");

/** Writes what agents read. Paths start at the project, at `~/` or at `memory/`. */
export class ContextFiles {
  constructor(
    readonly root: string,
    private readonly home: string,
  ) {}

  path(name: string): string {
    const inHome = name.replace(/^memory\//, `~/.claude/projects/${this.root.replace(/[\W_]/g, "-")}/memory/`);
    return inHome.startsWith("~/") ? join(this.home, inHome.slice(2)) : join(this.root, name);
  }

  async write(files: Record<string, string | Buffer | { linkTo: string }>): Promise<void> {
    for (const [name, content] of Object.entries(files)) {
      await mkdir(dirname(this.path(name)), { recursive: true });
      if (typeof content === "string" || Buffer.isBuffer(content)) await writeFile(this.path(name), content);
      else await symlink(content.linkTo, this.path(name));
    }
  }
}
