import { FolderWatchers } from "./folder-watchers.ts";
import { Footprint } from "./footprint.ts";
import { pace } from "./pace.ts";

/** An editor's save, or a checkout, is a burst of notices. */
const SETTLE_MS = 60;
/** On macOS a watcher hears nothing of its first moments. */
const WARM_UP_MS = 1000;
/** An open page asks for the next scan well within this. */
const LINGER_MS = 10_000;

/**
 * Reports the first change that could alter the latest scan's result. Unless another scan follows it then stops, so a
 * project that nobody looks at costs nothing. A notice only says where to look: its kind and timing differ by system.
 */
export class ScanWatch {
  private readonly watchers: FolderWatchers;
  private readonly suspects = new Set<string>();
  /** Of the latest finished scan, until a change has been reported. */
  private footprint?: Footprint;
  private scanning = false;
  private settling?: NodeJS.Timeout;
  private next?: NodeJS.Timeout;
  private closed = false;

  constructor(
    root: string,
    private readonly onChange: () => void,
  ) {
    this.watchers = new FolderWatchers(root, (folder) => this.suspect(folder));
  }

  async during<Result>(scan: (footprint: Footprint) => Promise<Result>): Promise<Result> {
    // Watching before reading lets no change fall between the two.
    const footprint = new Footprint((folder) => this.closed || this.watchers.add(folder));
    clearTimeout(this.next);
    this.scanning = true;
    try {
      return await scan(footprint);
    } finally {
      this.scanning = false;
      if (!this.closed) this.adopt(footprint);
    }
  }

  close(): void {
    this.closed = true;
    this.footprint = undefined;
    this.watchers.keepOnly([]);
  }

  private adopt(footprint: Footprint): void {
    // Another tab still shows the earlier scan, and must hear of a change that this one took in.
    const overtaken = [...this.suspects].some((folder) => this.footprint?.hasChanged(folder));
    this.footprint = footprint;
    this.watchers.keepOnly(footprint.folders);
    this.after(WARM_UP_MS, () => this.suspect());
    if (overtaken) this.report();
    else this.compareSoon();
  }

  private after(delay: number, step: () => void): void {
    clearTimeout(this.next);
    this.next = setTimeout(step, delay).unref();
  }

  private suspect(folder?: string): void {
    for (const each of folder ? [folder] : (this.footprint?.folders ?? [])) this.suspects.add(each);
    this.compareSoon();
  }

  private compareSoon(): void {
    this.settling ??= setTimeout(() => {
      this.settling = undefined;
      void this.compare();
    }, SETTLE_MS).unref();
  }

  /** Suspects wait for a scan that is under way, which may have read them before they changed. */
  private async compare(): Promise<void> {
    for (const folder of this.suspects) {
      if (this.scanning) return;
      this.suspects.delete(folder);
      if (this.footprint?.hasChanged(folder)) this.report();
      await pace();
    }
  }

  private report(): void {
    this.footprint = undefined;
    this.after(LINGER_MS, () => this.watchers.keepOnly([]));
    this.onChange();
  }
}
