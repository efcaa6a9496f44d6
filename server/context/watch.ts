import { type FSWatcher, lstatSync, watch } from "node:fs";
import { join } from "node:path";
import { isMarkdown } from "./places.ts";

/**
 * Watches the folders that one scan read, reports the first change that could alter its result, and stops.
 * Only another scan watches again, so a project that nobody looks at costs nothing.
 */
export class ScanWatch {
  private readonly watchers: FSWatcher[] = [];
  private readonly names = new Set<string>();
  private closed = false;

  constructor(private readonly onChange: () => void) {}

  folder(path: string): void {
    if (this.closed) return;
    try {
      const watcher = watch(path, { persistent: false }, (event, name) => {
        if (name === null || this.matters(event, path, name)) this.report();
      });
      this.watchers.push(watcher.on("error", () => this.report()));
    } catch {
      // Gone already, or the system has no watches left. Opening the page scans afresh either way.
    }
  }

  /** The result depends on whether something of this name exists. */
  name(name: string): void {
    this.names.add(name.toLowerCase());
  }

  close(): void {
    this.closed = true;
    for (const watcher of this.watchers.splice(0)) watcher.close();
  }

  private matters(event: string, folder: string, name: string): boolean {
    if (isMarkdown(name) || name === ".gitignore") return true;
    if (event !== "rename") return false;
    try {
      return this.names.has(name.toLowerCase()) || !lstatSync(join(folder, name)).isFile();
    } catch {
      return false;
    }
  }

  private report(): void {
    if (this.closed) return;
    this.close();
    this.onChange();
  }
}
