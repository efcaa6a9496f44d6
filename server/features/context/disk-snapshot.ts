import { type Dirent, lstatSync } from "node:fs";
import { join } from "node:path";
import { stampOf } from "#shared/node/paths.ts";
import { type DiskRecorder, entriesOf, foldCase } from "./disk.ts";
import { isMarkdown } from "./places.ts";

const PLAIN_FILE = "file";

/** All that a scan can learn from each entry of a folder. */
function statesOf(folder: string, entries: Dirent[]): Map<string, string> {
  const stateOf = (entry: Dirent) => {
    if (entry.isDirectory()) return "folder";
    const isRead = isMarkdown(entry.name) || entry.name === ".gitignore" || entry.isSymbolicLink();
    return isRead ? stampOf(join(folder, entry.name), lstatSync) : PLAIN_FILE;
  };
  return new Map(entries.map((entry) => [entry.name, stateOf(entry)]));
}

/** What one scan saw of the disk, by which to tell whether another would come out differently. */
export class DiskSnapshot implements DiskRecorder {
  private readonly seen = new Map<string, Map<string, string>>();
  private readonly names = new Set<string>();

  constructor(private readonly beforeListing: (folder: string) => void) {}

  get folders(): string[] {
    return [...this.seen.keys()];
  }

  list(folder: string): Dirent[] {
    this.beforeListing(folder);
    const entries = entriesOf(folder);
    if (!this.seen.has(folder)) this.seen.set(folder, statesOf(folder, entries));
    return entries;
  }

  /** The result depends on whether something of this name exists. */
  dependsOnName(name: string): void {
    this.names.add(foldCase(name));
  }

  hasChanged(folder: string): boolean {
    const before = this.seen.get(folder);
    if (!before) return false;
    const now = statesOf(folder, entriesOf(folder));
    return [...before, ...now].some(
      ([name, state]) => before.get(name) !== now.get(name) && (state !== PLAIN_FILE || this.names.has(foldCase(name))),
    );
  }
}
