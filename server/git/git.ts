import { execFile } from "node:child_process";
import { childEnvironment, type GitSettings } from "#shared/node/environment.ts";

/** git treats a bigger file as binary. */
export const MAX_FILE_BYTES = 5 * 2 ** 20;
export const MAX_OUTPUT_BYTES = 32 * 2 ** 20;
const TIMEOUT_MS = 20_000;
/** The first that can be told to take no lock. */
const OLDEST = "2.15";

/** Its message is a sentence for the reviewer. */
class GitError extends Error {}

/** Where git runs, and with what environment. */
export interface Folder {
  path: string;
  env: NodeJS.ProcessEnv;
}

const SETTINGS: GitSettings = [
  ["core.bigFileThreshold", String(MAX_FILE_BYTES)],
  ["diff.suppressBlankEmpty", "false"],
  ["i18n.logOutputEncoding", "UTF-8"],
];

interface GitOptions {
  input?: string;
  settings?: GitSettings;
  /** Returns what fitted when the output is too long, instead of failing. */
  truncate?: boolean;
}

/** By PATH. A failure is not remembered, so installing a newer git needs no restart. */
const versionChecks = new Map<string | undefined, Promise<void>>();

async function requireVersion(folder: Folder): Promise<void> {
  const [version] = /\d+\.\d+(\.\d+)?/.exec(await run(folder, ["--version"])) ?? [];
  if (version && version.localeCompare(OLDEST, "en", { numeric: true }) < 0)
    throw new GitError(`git ${version} is too old, so no code can be shown. td-tower needs ${OLDEST} or newer.`);
}

/**
 * Runs git to read. Callers use its plumbing, which never refreshes the index and ignores the user's display
 * settings, and pass only constants, object hashes and, after `--`, paths.
 */
export async function git(folder: Folder, args: string[], options?: GitOptions): Promise<string> {
  const { PATH } = folder.env;
  const check = versionChecks.get(PATH) ?? requireVersion(folder);
  versionChecks.set(PATH, check);
  await check.catch((error) => {
    versionChecks.delete(PATH);
    throw error;
  });
  return run(folder, args, options);
}

function run(folder: Folder, args: string[], { input = "", settings = [], truncate }: GitOptions = {}) {
  const quiet = childEnvironment(folder.env, { index: true, settings: [...SETTINGS, ...settings] });
  const env = { ...quiet, GIT_LITERAL_PATHSPECS: "1", LC_ALL: "C" };
  return new Promise<string>((resolve, reject) => {
    const options = { cwd: folder.path, env, maxBuffer: MAX_OUTPUT_BYTES, timeout: TIMEOUT_MS };
    const child = execFile("git", args, options, (error, stdout, stderr) => {
      if (!error || (truncate && error.code === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER")) resolve(stdout);
      else reject(new GitError(explain(error.code, stderr)));
    });
    // git may be gone before it has read its input.
    child.stdin?.on("error", () => {}).end(input);
  });
}

function explain(code: unknown, stderr: string): string {
  if (code === "ENOENT") return "git is not installed, or the project's folder is gone, so no code can be shown.";
  if (/not a git repository/i.test(stderr)) return "This project is not in a git repository, so no code can be shown.";
  if (stderr.includes("GIT_CONFIG_PARAMETERS"))
    return 'This repository has a filter with "=" in its name, which only git 2.31 or newer can be kept from running.';
  if (stderr.includes("bad object")) return "A commit is no longer in the repository. It was probably rebased away.";
  return `git could not read the repository: ${stderr.trim().split("\n")[0] || "it took too long or said too much."}`;
}

/** Lets a failure of git stand as a note on an otherwise empty result. */
export async function orNote<Result extends { notes: string[] }>(read: Promise<Result>, empty: Result) {
  try {
    return await read;
  } catch (error) {
    if (error instanceof GitError) return { ...empty, notes: [error.message] };
    throw error;
  }
}

export function splitOutput(output: string, separator: string): string[] {
  return output.split(separator).filter(Boolean);
}
