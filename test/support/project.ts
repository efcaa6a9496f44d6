import { mkdir, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { RunOptions, RunResult, Sandbox } from "./sandbox.ts";
import { type SeedIssue, toExport } from "./seed.ts";
import type { Tracker } from "./tracker.ts";

function outputOf(command: string[], { code, stdout, stderr }: RunResult): string {
  if (code !== 0) throw new Error(`${command.join(" ")} exited with ${code}:\n${stdout}${stderr}`);
  return stdout;
}

/** A project on disk, as seen by one agent's shell. */
export class ScratchProject {
  constructor(
    readonly sandbox: Sandbox,
    readonly root: string,
    readonly tracker: Tracker,
    private readonly shell: RunOptions = { env: { TD_SESSION_ID: "agent" } },
  ) {}

  get name(): string {
    return basename(this.root);
  }

  /** The same project from another session, or from another folder such as a worktree. */
  as(session: string, { env, cwd }: RunOptions = {}): ScratchProject {
    return new ScratchProject(this.sandbox, this.root, this.tracker, { cwd, env: { TD_SESSION_ID: session, ...env } });
  }

  /** Runs the tracker's CLI and reports failure instead of throwing. */
  attempt(args: string[], { input, env }: RunOptions = {}): Promise<RunResult> {
    const options = { cwd: this.shell.cwd ?? this.root, env: { ...this.shell.env, ...env }, input };
    return this.sandbox.run([...this.tracker.command, ...args], options);
  }

  async td(...args: string[]): Promise<string> {
    return outputOf(["td", ...args], await this.attempt(args));
  }

  async json(...args: string[]) {
    return JSON.parse(await this.td(...args, "--json"));
  }

  async create(title: string, ...flags: string[]): Promise<string> {
    return (await this.json("create", title, ...flags)).id;
  }

  /** Creates an issue and takes it to review, with a handoff. */
  async submit(title: string, ...flags: string[]): Promise<string> {
    const id = await this.create(title, ...flags);
    await this.td("start", id);
    await this.td("handoff", id, "--done", "Implemented and tested");
    await this.td("review", id);
    return id;
  }

  /** Imports issues in one call, far quicker than creating them. Returns their ids. */
  async seed(issues: SeedIssue[]): Promise<string[]> {
    const entries = toExport(issues);
    const file = join(this.sandbox.path, "tmp", `${crypto.randomUUID()}.json`);
    await writeFile(file, JSON.stringify(entries));
    await this.td("import", file);
    return entries.map((entry) => entry.issue.id);
  }

  /** Pushes all that has happened out of td's activity list. */
  async flood(): Promise<void> {
    const logs = Array.from({ length: 50 }, () => ({ message: "Noise", timestamp: new Date().toISOString() }));
    await this.seed([{ status: "closed", logs }]);
  }

  async git(...args: string[]): Promise<string> {
    const command = ["git", ...args];
    return outputOf(command, await this.sandbox.run(command, { cwd: this.shell.cwd ?? this.root })).trim();
  }

  async write(files: Record<string, string | Uint8Array>): Promise<void> {
    for (const [name, content] of Object.entries(files)) {
      const path = join(this.shell.cwd ?? this.root, name);
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, content);
    }
  }

  async commit(message: string, files: Record<string, string | Uint8Array> = {}): Promise<void> {
    await this.write(files);
    await this.git("add", "--all");
    await this.git("commit", "--quiet", "--allow-empty", "--message", message);
  }
}
