import * as fs from "node:fs";
import { dirname, join, resolve } from "node:path";
import { messageOf } from "#shared/node/failure.ts";
import { identityOf } from "./files.ts";

const STDOUT = 1;

const CAUSES: Array<[RegExp, string]> = [
  [/^(ENOSPC|EDQUOT|EFBIG)/, "the disk is full"],
  [/^(EACCES|EPERM|EROFS)/, "it or its folder is read-only"],
  [/^(ENOENT|ENOTDIR)/, "its folder does not exist"],
  [/^EISDIR/, "it is a folder"],
];

function causeOf(error: unknown): string {
  return CAUSES.find(([pattern]) => pattern.test(messageOf(error)))?.[1] ?? messageOf(error);
}

/** Where a chain of symbolic links ends, whether or not a file is there yet. */
function targetOf(path: string): string {
  if (!fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return targetOf(resolve(fs.realpathSync(dirname(path)), fs.readlinkSync(path)));
}

function swapIn(target: string, content: string | Buffer, old?: fs.Stats): void {
  if (old) fs.accessSync(target, fs.constants.W_OK);
  const draft = join(dirname(target), `.td-lite-${process.pid}.tmp`);
  try {
    fs.writeFileSync(draft, content, { flush: true, mode: old?.mode });
    if (old && process.getuid?.() === 0) fs.chownSync(draft, old.uid, old.gid);
    if (old) fs.chmodSync(draft, old.mode);
    fs.renameSync(draft, target);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

/**
 * Readers see the old content or the new, never a part, and links and permissions stay. A pipe or a device is just
 * written to. `atomically` will not do: it takes a write that a full disk cut short for a whole one.
 */
export function replaceFile(path: string, content: string | Buffer): void {
  try {
    const old = fs.statSync(path, { throwIfNoEntry: false });
    if (old && !old.isFile()) fs.writeFileSync(path, content);
    else swapIn(targetOf(path), content, old);
  } catch (error) {
    throw new Error(`cannot write ${path}: ${causeOf(error)}. It was left as it was.`);
  }
}

export const isStdout = (path: string) => fs.existsSync(path) && identityOf(path) === identityOf(STDOUT);

/** Where stdout is a file, Node's own stream does not notice that only a part was written. */
export function print(text: string): void {
  if (!fs.fstatSync(STDOUT).isFile()) return void process.stdout.write(text);
  try {
    fs.writeFileSync(STDOUT, text);
  } catch (error) {
    process.stderr.write(`ERROR: the output is cut short: ${causeOf(error)}\n`);
    process.exitCode = 1;
  }
}
