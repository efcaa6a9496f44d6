import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, realpath, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { findOnPath, pathFolders } from "./path.ts";
import { ScratchProject } from "./project.ts";
import { type Tracker, tracker } from "./tracker.ts";

export interface RunOptions {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  input?: string;
}

export interface RunResult {
  code: number;
  stdout: string;
  stderr: string;
}

const GIT_CONFIG = "[user]\nname = test\nemail = test@example.invalid\n[init]\ndefaultBranch = main\n";

/** A scratch folder with its own HOME, and a PATH that holds td only when td is under test. */
export class Sandbox {
  readonly home: string;
  readonly env: NodeJS.ProcessEnv;
  private readonly cleanups: Array<() => unknown> = [];

  private constructor(readonly path: string) {
    this.home = join(path, "home");
    const withoutTd = pathFolders.filter((folder) => !existsSync(join(folder, "td")));
    this.env = { HOME: this.home, TMPDIR: join(path, "tmp"), PATH: [join(path, "bin"), ...withoutTd].join(delimiter) };
  }

  static async create(withTracker: Tracker = tracker): Promise<Sandbox> {
    const sandbox = new Sandbox(await realpath(await mkdtemp(join(tmpdir(), "td-tower-test-"))));
    await Promise.all(["home", "tmp", "bin"].map((name) => mkdir(join(sandbox.path, name))));
    await writeFile(join(sandbox.home, ".gitconfig"), GIT_CONFIG);
    const td = withTracker.kind === "td" ? withTracker.command[0] : undefined;
    for (const [name, target] of Object.entries({ node: process.execPath, git: findOnPath("git")[0], td })) {
      if (target) await symlink(target, join(sandbox.path, "bin", name));
    }
    return sandbox;
  }

  /** A git repository with one commit and an initialised tracker. */
  async project(name = "project", withTracker: Tracker = tracker): Promise<ScratchProject> {
    const project = new ScratchProject(this, join(this.path, name), withTracker);
    await mkdir(project.root, { recursive: true });
    await project.git("init", "--quiet");
    await project.td("init");
    await project.commit("Start the project");
    return project;
  }

  run(command: string[], { cwd = this.path, env, input = "" }: RunOptions = {}): Promise<RunResult> {
    const [file = "", ...args] = command;
    return new Promise((resolve, reject) => {
      const options = { cwd, env: { ...this.env, ...env }, maxBuffer: 2 ** 28 };
      const child = execFile(file, args, options, (error, stdout, stderr) => {
        if (error && typeof error.code !== "number") reject(error);
        else resolve({ code: Number(error?.code ?? 0), stdout, stderr });
      });
      // A command that ignores its input may be gone before the write.
      child.stdin?.on("error", () => {}).end(input);
    });
  }

  /** Cleanups run newest first, before the folder goes. */
  onDispose(cleanup: () => unknown): void {
    this.cleanups.unshift(cleanup);
  }

  async dispose(): Promise<void> {
    for (const cleanup of this.cleanups) await cleanup();
    await rm(this.path, { recursive: true, force: true, maxRetries: 3 });
  }
}
