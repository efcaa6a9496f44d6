import { type FSWatcher, watch } from "node:fs";
import { dirname, join } from "node:path";
import { folderIdentity } from "#shared/node/paths.ts";
import { isInside } from "./places.ts";

/** There one watcher covers a tree for the cost of a folder. Elsewhere Node would open one for each of its files. */
const WATCHES_TREES = process.platform === "darwin" || process.platform === "win32";

/**
 * One project's open watchers. They outlast a scan: on macOS, opening or closing any watcher restarts the one stream
 * that all of the process's share, which blocks, and loses what happens meanwhile.
 */
export class FolderWatchers {
  private readonly open = new Map<string, { identity: string; watcher: FSWatcher }>();

  /** `onNotice` is given the folder in which something may have changed, or nothing if that could be any. */
  constructor(
    private readonly root: string,
    private readonly onNotice: (folder?: string) => void,
  ) {}

  add(folder: string): void {
    const path = this.watchedPathOf(folder);
    try {
      // A watcher does not pass to a folder that has taken its own folder's place.
      const identity = folderIdentity(path);
      if (!identity || this.open.get(path)?.identity === identity) return;
      this.close(path);
      const recursive = WATCHES_TREES && path === this.root;
      const watcher = watch(path, { persistent: false, recursive }, (_event, name) =>
        this.onNotice(name ? dirname(join(path, name)) : undefined),
      );
      watcher.on("error", () => {
        this.close(path);
        this.onNotice();
      });
      this.open.set(path, { identity, watcher });
    } catch {
      // Gone already, or the system has no watches left. Opening the page scans afresh either way.
    }
  }

  keepOnly(folders: string[]): void {
    const needed = new Set(folders.map((folder) => this.watchedPathOf(folder)));
    for (const path of this.open.keys()) if (!needed.has(path)) this.close(path);
  }

  private watchedPathOf(folder: string): string {
    return WATCHES_TREES && isInside(this.root, folder) ? this.root : folder;
  }

  private close(path: string): void {
    this.open.get(path)?.watcher.close();
    this.open.delete(path);
  }
}
