import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { childEnvironment } from "#shared/node/environment.ts";
import type { Draft } from "./habits.ts";
import type { Edit } from "./script.ts";

export interface Surroundings {
  /** The tracker's executable and the arguments that come before a command's own. */
  tracker: readonly string[];
  home: string;
  /** Stops further commands. One that is running ends by itself, so that nothing writes during the clean-up. */
  signal: AbortSignal;
}

export const emailOf = (agent: string) => `${agent}@example.invalid`;

/** A sample project's folder, and the commands that run in it. */
export class Checkout {
  constructor(
    readonly root: string,
    readonly surroundings: Surroundings,
  ) {}

  /** Next to nothing is inherited: TD_WORK_DIR or GIT_DIR would send the agents' writes to a real project. */
  get environment(): NodeJS.ProcessEnv {
    const { PATH, TZ } = process.env;
    return { PATH, TZ, HOME: this.surroundings.home, GIT_CONFIG_NOSYSTEM: "1" };
  }

  td(agent: string, ...args: string[]): Promise<string> {
    return this.run([...this.surroundings.tracker, ...args], { TD_SESSION_ID: agent });
  }

  git(args: string[], input?: string): Promise<string> {
    // A detached clean-up would outlive the folder.
    return this.run(["git", "-c", "gc.autoDetach=false", "-c", "maintenance.autoDetach=false", ...args], {}, input);
  }

  gitAs(agent: string, args: string[]): Promise<string> {
    return this.git(["-c", `user.name=${agent}`, "-c", `user.email=${emailOf(agent)}`, ...args]);
  }

  /** Beside the project, and so within the demo's folder. */
  worktreeOf(id: string): Checkout {
    return new Checkout(`${this.root}-${id}`, this.surroundings);
  }

  async edit(edits: Edit[], apply: (content: string, edit: Edit) => string): Promise<void> {
    for (const edit of edits) {
      const path = join(this.root, edit.path);
      const content = apply(existsSync(path) ? await readFile(path, "utf8") : "", edit);
      await mkdir(dirname(path), { recursive: true });
      await (content ? writeFile(path, content) : rm(path, { force: true }));
    }
  }

  /** Leaves other files alone, since they may be another agent's. */
  async commit(agent: string, { message, edits }: Draft): Promise<void> {
    await this.git(["update-index", "--add", "--remove", "--", ...edits.map(({ path }) => path)]);
    await this.gitAs(agent, ["commit", "--quiet", "--allow-empty", "--message", message]);
  }

  private async run([file = "", ...args]: string[], extra: NodeJS.ProcessEnv, input = ""): Promise<string> {
    this.surroundings.signal.throwIfAborted();
    const env = { ...childEnvironment(this.environment, { index: true }), ...extra };
    const running = promisify(execFile)(file, args, { cwd: this.root, env, maxBuffer: 2 ** 28 });
    // A command that ignores its input may be gone before the write.
    running.child.stdin?.on("error", () => {}).end(input);
    return (await running).stdout;
  }
}
