import { once } from "node:events";
import { isatty } from "node:tty";
import { readText } from "#tracker/host/files.ts";
import { Refusal } from "#tracker/operations/failure.ts";

let stdinTaken = false;

async function readStdin(): Promise<string> {
  if (stdinTaken)
    throw new Refusal("invalid", "standard input (-) can be read only once: put the other text in a file");
  stdinTaken = true;
  return new TextDecoder().decode(Buffer.concat(await process.stdin.toArray()));
}

/** What is piped in, for a command that was given no text. */
export const pipedText = async () => (isatty(0) ? "" : readStdin());

/** For a command that can do without: undefined if the pipe stays open and silent for `patience` milliseconds. */
export async function pipedTextWithin(patience: number): Promise<string | undefined> {
  if (isatty(0)) return "";
  const signal = AbortSignal.timeout(patience);
  const spoke = await Promise.any(["readable", "end"].map((event) => once(process.stdin, event, { signal }))).catch(
    () => undefined,
  );
  if (spoke) return readStdin();
  process.stdin.destroy();
}

export const fileOrStdin = async (path: string) => (path === "-" ? readStdin() : readText(path));
