import { isUtf8 } from "node:buffer";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { isatty } from "node:tty";
import { Refusal } from "#tracker/operations/failure.ts";

let stdinTaken = false;

async function stdinBytes(): Promise<Buffer> {
  if (stdinTaken)
    throw new Refusal("invalid", "standard input (-) can be read only once: put the other text in a file");
  stdinTaken = true;
  return Buffer.concat(await process.stdin.toArray());
}

const readStdin = async () => new TextDecoder().decode(await stdinBytes());

/** What is piped in, for a command that was given no text. */
export const pipedText = async () => (isatty(0) ? "" : readStdin());

/** For a command that can do without: undefined if the pipe stays open and silent for `patience` milliseconds. */
export async function pipedTextWithin(patience = 1_000): Promise<string | undefined> {
  if (isatty(0) || stdinTaken) return "";
  const signal = AbortSignal.timeout(patience);
  const spoke = await Promise.any(["readable", "end"].map((event) => once(process.stdin, event, { signal }))).catch(
    () => undefined,
  );
  // On a busy machine the time can run out before the pipe has been looked at.
  await new Promise(setImmediate);
  if (spoke || process.stdin.readableLength > 0) return readStdin();
  process.stdin.destroy();
}

/** A lone dash stands for what is piped in, if anything is. */
export async function orPiped(typed: string): Promise<string> {
  return (typed === "-" && (await pipedTextWithin())?.trim()) || typed;
}

export async function fileOrStdin(path: string): Promise<string> {
  if (!path) throw new Refusal("invalid", "the file's name is empty");
  const bytes = path === "-" ? await stdinBytes() : readFileSync(path);
  const name = path === "-" ? "standard input" : path;
  if (!isUtf8(bytes)) throw new Refusal("invalid", `${name} is not in UTF-8: save it in that encoding`);
  return new TextDecoder().decode(bytes);
}
