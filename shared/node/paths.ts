import { realpathSync, type Stats, statSync } from "node:fs";

/** One spelling for each place; a missing one keeps its own. Only the native call also mends letter case on macOS. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}

/** Changes when the file is written, replaced or removed. Unlike a file notice, it is never late and never lost. */
export function stampOf(path: string, stat: (path: string) => Stats = statSync): string {
  try {
    const { ino, size, mtimeMs, ctimeMs } = stat(path);
    return `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
  } catch {
    return "";
  }
}
