import { execFile } from "node:child_process";
import { hash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { childEnvironment, type GitSettings } from "#shared/node/environment.ts";
import { Failure } from "#shared/node/failure.ts";
import { MAX_FILE_BYTES } from "#shared/review.ts";

export const MAX_OUTPUT_BYTES = 32 * 2 ** 20;
const TIMEOUT_MS = 20_000;
/** The first that can be told to take no lock. */
const OLDEST = "2.15";

/** Its message is a sentence for the reviewer. */
export class GitError extends Failure {
  constructor(sentence: string) {
    super("refused", sentence);
  }
}

/** Where git runs, and with what environment. */
export interface Folder {
  path: string;
  env: NodeJS.ProcessEnv;
  /** td-tower's own object folder, which git reads beside the repository's. */
  objects: string;
}

const SETTINGS: GitSettings = [
  ["core.bigFileThreshold", String(MAX_FILE_BYTES)],
  ["diff.suppressBlankEmpty", "false"],
  ["i18n.logOutputEncoding", "UTF-8"],
  ["log.showSignature", "false"],
];

export interface GitOptions {
  input?: string;
  settings?: GitSettings;
  env?: NodeJS.ProcessEnv;
  /** `latin1` carries any bytes in and out unchanged. */
  encoding?: "utf8" | "latin1";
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

const answers = new LRUCache<string, Promise<string>>({ max: 5000, maxSize: MAX_OUTPUT_BYTES, ttl: 600_000 });

/** For a question whose answer cannot change, since it names objects only by their hashes, or else has a `state`. */
export function gitOnce(folder: Folder, args: string[], { input = "", state = "" } = {}): Promise<string> {
  const key = hash("sha1", JSON.stringify([folder.path, folder.objects, args, input, state]));
  const known = answers.get(key);
  if (known) return known;
  const answer = git(folder, args, { input });
  answers.set(key, answer, { size: 1 });
  answer.then(
    (output) => answers.delete(key) && answers.set(key, answer, { size: output.length + 1 }),
    () => answers.delete(key),
  );
  return answer;
}

function run(folder: Folder, args: string[], given: GitOptions = {}) {
  const { input = "", settings = [], encoding = "utf8", truncate } = given;
  const env = {
    ...childEnvironment(folder.env, { index: true, settings: [...SETTINGS, ...settings] }),
    // In quotes, or a colon would split it.
    GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(folder.objects),
    LC_ALL: "C",
    ...given.env,
  };
  return new Promise<string>((resolve, reject) => {
    const options = { cwd: folder.path, env, encoding, maxBuffer: MAX_OUTPUT_BYTES, timeout: TIMEOUT_MS };
    const child = execFile("git", args, options, (error, stdout, stderr) => {
      if (!error || (truncate && error.code === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER")) resolve(stdout);
      else reject(new GitError(explain(error.code, stderr)));
    });
    // git may be gone before it has read its input.
    child.stdin?.on("error", () => {}).end(input, encoding);
  });
}

function explain(code: unknown, stderr: string): string {
  if (code === "ENOENT") return "git is not installed, or the project's folder is gone, so no code can be shown.";
  if (/not a git repository/i.test(stderr)) return "This project is not in a git repository, so no code can be shown.";
  if (stderr.includes("GIT_CONFIG_PARAMETERS"))
    return 'This repository has a filter with "=" in its name, which only git 2.31 or newer can be kept from running.';
  if (/bad object|unable to read/.test(stderr)) return "Some of this code is no longer in the repository.";
  return `git could not read the repository: ${stderr.trim().split("\n")[0] || "it took too long or said too much."}`;
}

/** For a `catch`: what to go on with if git failed. Any other error is thrown again. */
export const ifGitFails =
  <Result>(instead: (sentence: string) => Result) =>
  (error: unknown): Result => {
    if (error instanceof GitError) return instead(error.message);
    throw error;
  };

export const asLines = (items: Iterable<string>) => Array.from(items, (item) => `${item}\n`).join("");

export function splitOutput(output: string, separator: string): string[] {
  return output.split(separator).filter(Boolean);
}
