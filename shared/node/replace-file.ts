import * as fs from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { messageOf } from "./failure.ts";

const CAUSES: Array<[RegExp, string]> = [
  [/^(ENOSPC|EDQUOT|EFBIG)/, "the disk is full"],
  [/^(EACCES|EPERM|EROFS)/, "it or its folder is read-only"],
  [/^(ENOENT|ENOTDIR)/, "its folder does not exist"],
  [/^EISDIR/, "it is a folder"],
];

/** The system's or SQLite's code for an error, or for the one that it explains. */
export function codeOf(error: unknown): string {
  if (!(error instanceof Error)) return "";
  return "code" in error ? String(error.code) : codeOf(error.cause);
}

export function causeOf(error: unknown): string {
  return CAUSES.find(([pattern]) => pattern.test(messageOf(error)))?.[1] ?? messageOf(error);
}

/** Where a chain of symbolic links ends, whether or not a file is there yet. */
function targetOf(path: string): string {
  if (!fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return targetOf(resolve(fs.realpathSync(dirname(path)), fs.readlinkSync(path)));
}

interface Options {
  mode: number;
  flush: boolean;
}

/** Lends `body` the name of a temporary file beside `path`, and removes whatever is left under it. */
export function withDraft(path: string, body: (draft: string) => void): void {
  const draft = join(dirname(path), `.${basename(path)}.${process.pid}.tmp`);
  try {
    body(draft);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

function swapIn(target: string, content: string | Buffer, old?: fs.Stats, options?: Options): void {
  if (old) fs.accessSync(target, fs.constants.W_OK);
  withDraft(target, (draft) => {
    fs.writeFileSync(draft, content, { flush: true, mode: old?.mode, ...options });
    if (old && process.getuid?.() === 0) fs.chownSync(draft, old.uid, old.gid);
    if (old) fs.chmodSync(draft, options?.mode ?? old.mode);
    fs.renameSync(draft, target);
  });
}

/**
 * Readers see the old content or the new, never a part, and links and permissions stay. A pipe or a device is just
 * written to. `atomically` will not do: it takes a write that a full disk cut short for a whole one.
 */
export function replaceFile(path: string, content: string | Buffer, options?: Options): void {
  try {
    const old = fs.statSync(path, { throwIfNoEntry: false });
    if (old && !old.isFile()) fs.writeFileSync(path, content);
    else swapIn(targetOf(path), content, old, options);
  } catch (error) {
    throw new Error(`cannot write ${path}: ${causeOf(error)}. It was left as it was.`, { cause: error });
  }
}
