import { existsSync, globSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Sandbox } from "#test/support/sandbox.ts";

export interface Clock {
  now: number;
}

/** A checkout in which commits, the reflog and the files all have the history's own time. */
export class Checkout {
  readonly name: string;

  constructor(
    readonly path: string,
    private readonly sandbox: Sandbox,
    private readonly clock: Clock,
    private readonly author = "test",
  ) {
    this.name = basename(path);
  }

  async git(...args: string[]): Promise<string> {
    const date = `@${Math.floor(this.clock.now / 1000)} +0000`;
    const env = { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date, GIT_AUTHOR_NAME: this.author };
    const command = ["git", "-c", "maintenance.auto=false", ...args];
    const { code, stdout, stderr } = await this.sandbox.run(command, { cwd: this.path, env });
    // An autostash that does not apply is no failure to git.
    if (code !== 0 || stderr.includes("conflicts")) throw new Error(`git ${args.join(" ")}\n${stdout}${stderr}`);
    this.stamp();
    return stdout.trim();
  }

  read(path: string): string[] {
    const file = join(this.path, path);
    return existsSync(file) ? readFileSync(file, "utf8").split("\n").slice(0, -1) : [];
  }

  write(path: string, lines: string[]): void {
    writeFileSync(join(this.path, path), lines.map((line) => `${line}\n`).join(""));
    this.stamp();
  }

  modified = (path: string) => Math.round(statSync(join(this.path, path)).mtimeMs);

  /** The history lies in the future, so a file with the real time has just been written. */
  stamp(): void {
    const now = new Date(this.clock.now);
    for (const path of globSync("*.*", { cwd: this.path })) {
      if (this.modified(path) < Date.now() + 60_000) utimesSync(join(this.path, path), now, now);
    }
  }
}
