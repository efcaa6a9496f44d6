import { DiskSnapshot } from "./disk-snapshot.ts";
import { FolderWatchers } from "./folder-watchers.ts";
import { yieldIfBusy } from "./yield-if-busy.ts";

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
  private readonly foldersToCheck = new Set<string>();
  /** Of the latest finished scan, until a change has been reported. */
  private snapshot?: DiskSnapshot;
  private scanning = false;
  private settling?: NodeJS.Timeout;
  private next?: NodeJS.Timeout;
  private closed = false;

  constructor(
    root: string,
    private readonly onChange: () => void,
  ) {
    this.watchers = new FolderWatchers(root, (folder) => this.checkSoon(folder));
  }

  async during<Result>(scan: (snapshot: DiskSnapshot) => Promise<Result>): Promise<Result> {
    // Watching before reading lets no change fall between the two.
    const snapshot = new DiskSnapshot((folder) => this.closed || this.watchers.add(folder));
    clearTimeout(this.next);
    this.scanning = true;
    try {
      return await scan(snapshot);
    } finally {
      this.scanning = false;
      if (!this.closed) this.watchFrom(snapshot);
    }
  }

  close(): void {
    this.closed = true;
    this.snapshot = undefined;
    this.watchers.keepOnly([]);
  }

  private watchFrom(snapshot: DiskSnapshot): void {
    // Another tab still shows the earlier scan, and must hear of a change that this one took in.
    const changedMeanwhile = [...this.foldersToCheck].some((folder) => this.snapshot?.hasChanged(folder));
    this.snapshot = snapshot;
    this.watchers.keepOnly(snapshot.folders);
    this.after(WARM_UP_MS, () => this.checkSoon());
    if (changedMeanwhile) this.report();
    else this.compareSoon();
  }

  private after(delay: number, step: () => void): void {
    clearTimeout(this.next);
    this.next = setTimeout(step, delay).unref();
  }

  private checkSoon(folder?: string): void {
    for (const each of folder ? [folder] : (this.snapshot?.folders ?? [])) this.foldersToCheck.add(each);
    this.compareSoon();
  }

  private compareSoon(): void {
    this.settling ??= setTimeout(() => {
      this.settling = undefined;
      void this.compare();
    }, SETTLE_MS).unref();
  }

  /** The folders wait for a scan that is under way, which may have read them before they changed. */
  private async compare(): Promise<void> {
    for (const folder of this.foldersToCheck) {
      if (this.scanning) return;
      this.foldersToCheck.delete(folder);
      if (this.snapshot?.hasChanged(folder)) this.report();
      await yieldIfBusy();
    }
  }

  private report(): void {
    this.snapshot = undefined;
    this.after(LINGER_MS, () => this.watchers.keepOnly([]));
    this.onChange();
  }
}
