import { realpathSync, type Stats, statSync } from "node:fs";

/** One spelling for each place; a missing one keeps its own. Only the native call also mends letter case on macOS. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}

/**
 * Stays the same when a folder is moved, and differs for a copy or a new one in its place. Inodes alone are reused.
 * td-lite names its spares by it, so its form must not change.
 */
export function folderIdentity(path: string): string | undefined {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  return stats && `${stats.ino.toString(36)}.${stats.birthtimeNs.toString(36)}`;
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
