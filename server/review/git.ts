import { execFile } from "node:child_process";
import { devNull } from "node:os";

/** git treats a bigger file as binary. */
export const MAX_FILE_BYTES = 5 * 2 ** 20;
export const MAX_OUTPUT_BYTES = 32 * 2 ** 20;
const TIMEOUT_MS = 20_000;

/** Its message is a sentence for the reviewer. */
class GitError extends Error {}

/** Where git runs, and with what environment. */
export interface Folder {
  path: string;
  env: NodeJS.ProcessEnv;
}

type Settings = Array<[key: string, value: string]>;

const SETTINGS: Settings = [
  ["core.fsmonitor", ""],
  ["core.hooksPath", devNull],
  ["core.bigFileThreshold", String(MAX_FILE_BYTES)],
  ["diff.suppressBlankEmpty", "false"],
  ["i18n.logOutputEncoding", "UTF-8"],
];

function environment(given: NodeJS.ProcessEnv, settings: Settings): NodeJS.ProcessEnv {
  const inherited = Object.entries(given).filter(([name]) => !name.startsWith("GIT_"));
  const configured = settings.flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${index}`, key],
    [`GIT_CONFIG_VALUE_${index}`, value],
  ]);
  return {
    ...Object.fromEntries([...inherited, ...configured]),
    GIT_CONFIG_COUNT: String(settings.length),
    GIT_OPTIONAL_LOCKS: "0",
    GIT_LITERAL_PATHSPECS: "1",
    // A partial clone would otherwise download the objects that it lacks.
    GIT_NO_LAZY_FETCH: "1",
    GIT_ALLOW_PROTOCOL: "",
    LC_ALL: "C",
  };
}

interface GitOptions {
  input?: string;
  settings?: Settings;
  /** Returns what fitted when the output is too long, instead of failing. */
  truncate?: boolean;
}

/**
 * Runs git to read. Callers use its plumbing, which never refreshes the index and ignores the user's display
 * settings, and pass only constants, object hashes and, after `--`, paths.
 */
export function git(folder: Folder, args: string[], { input = "", settings = [], truncate }: GitOptions = {}) {
  const env = environment(folder.env, [...SETTINGS, ...settings]);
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
  if (stderr.includes("not a git repository"))
    return "This project is not in a git repository, so no code can be shown.";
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
