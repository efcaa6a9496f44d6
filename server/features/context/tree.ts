import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import ignore, { type Ignore } from "ignore";
import { type Disk, entriesOf } from "./disk.ts";
import { MAX_WALKED_ENTRIES, MAX_WATCHED_FOLDERS } from "./limits.ts";
import { isMarkdown } from "./places.ts";
import { yieldIfBusy } from "./yield-if-busy.ts";

const NEVER_ENTERED = new Set([".git", ".todos", ".td-lite", "node_modules"]);

/** The project's files, without ignored folders, symlinked folders and other checkouts. Paths are relative. */
export class Tree {
  readonly markdown: string[] = [];
  complete = true;
  private readonly foldersByName = new Map<string, string[]>();
  private readonly endings = new Map<string, string[]>();
  private readonly rules = new Map<string, Ignore>();

  static async walk(disk: Disk): Promise<Tree> {
    const tree = new Tree();
    // Breadth first, so that the limits give up the deepest folders.
    const queue = [""];
    let seen = 0;
    for (const [position, folder] of queue.entries()) {
      const path = join(disk.places.root, folder);
      const entries = position < MAX_WATCHED_FOLDERS ? disk.list(path) : entriesOf(path);
      if (folder && entries.some(({ name }) => name === ".git")) continue;
      if (entries.some((entry) => entry.name === ".gitignore" && entry.isFile())) tree.readRules(folder, path);
      for (const entry of entries) {
        tree.remember(entry.name, folder);
        if (entry.isDirectory()) {
          if (!NEVER_ENTERED.has(entry.name) && !tree.ignores(`${folder}${entry.name}/`)) {
            queue.push(`${folder}${entry.name}/`);
          }
        } else if (isMarkdown(entry.name) && !tree.ignores(folder + entry.name))
          tree.markdown.push(folder + entry.name);
      }
      seen += entries.length;
      tree.complete = seen <= MAX_WALKED_ENTRIES;
      if (!tree.complete) break;
      await yieldIfBusy();
    }
    tree.markdown.sort();
    return tree;
  }

  /** A folder's path ends in a slash. As in git, the nearest `.gitignore` with an opinion decides. */
  ignores(path: string): boolean {
    for (let end = path.length - 1; end > 0;) {
      end = path.lastIndexOf("/", end - 1);
      const verdict = this.rules.get(path.slice(0, end + 1))?.test(path.slice(end + 1));
      if (verdict?.ignored || verdict?.unignored) return verdict.ignored;
    }
    return false;
  }

  /** The paths that end in these whole names, such as `index.ts` or `map/index.ts`. */
  endingIn(tail: string): string[] {
    let paths = this.endings.get(tail);
    if (!paths) {
      const name = posix.basename(tail);
      const parents = tail.slice(0, -name.length);
      const isBelow = (folder: string) => folder.endsWith(parents) && (folder.at(-parents.length - 1) ?? "/") === "/";
      paths = (this.foldersByName.get(name) ?? []).filter(isBelow).map((folder) => folder + name);
      this.endings.set(tail, paths);
    }
    return paths;
  }

  private remember(name: string, folder: string): void {
    const folders = this.foldersByName.get(name);
    if (folders) folders.push(folder);
    else this.foldersByName.set(name, [folder]);
  }

  private readRules(folder: string, path: string): void {
    try {
      const patterns = readFileSync(join(path, ".gitignore"), "utf8");
      this.rules.set(folder, ignore({ allowRelativePaths: true }).add(patterns));
    } catch {
      // git also goes on without a file that it cannot read.
    }
  }
}
