import type { ContextHit, ContextReport, ContextText } from "#shared/context.ts";
import { Disk } from "./disk.ts";
import { Documents } from "./documents.ts";
import type { Places } from "./places.ts";
import { type Scan, scan } from "./scan.ts";
import { ScanWatch } from "./watch.ts";

const EXCERPT = { before: 40, length: 160 };

/** One project's context. Nothing is read or watched until it is asked for. */
export class ProjectContext {
  private documents = new Documents();
  private latest: Promise<Scan> | undefined;
  private readonly watch: ScanWatch;
  private scanning = false;

  constructor(
    private readonly places: Places,
    onStale: () => void,
  ) {
    this.watch = new ScanWatch(places.root, () => {
      this.latest = undefined;
      onStale();
    });
  }

  /** Scans even when no change was seen, since a large project is not watched everywhere. */
  async report(): Promise<ContextReport> {
    if (!this.scanning) this.latest = undefined;
    return (await this.current()).report;
  }

  /** Answers from the scan, so no path in a request ever reaches the disk. */
  async text(path: string): Promise<ContextText | undefined> {
    const { sources } = await this.current();
    const source = sources.find((each) => each.path === path);
    if (!source) return undefined;
    const listed = new Map(sources.map((each) => [each.real, each.path]));
    const links = source.references.flatMap(({ mention: { form, written, line }, real }): ContextText["links"] => {
      const target = real && listed.get(real);
      if (!target) return [];
      return [{ line, written: form === "import" ? `@${written}` : written, isLink: form === "link", path: target }];
    });
    return { text: source.document.text, bodyLine: source.document.bodyLine, links };
  }

  /** The files that hold every word, in their text or path, each with its best line. */
  async search(query: string): Promise<ContextHit[]> {
    const words = query.toLowerCase().split(/\s+/).filter(Boolean);
    return (await this.current()).sources.flatMap(({ path, document: { text } }) => {
      const lower = text.toLowerCase();
      if (!words.every((word) => lower.includes(word) || path.toLowerCase().includes(word))) return [];
      const lines = lower.split("\n");
      const scores = lines.map((line) => words.filter((word) => line.includes(word)).length);
      const row = scores.indexOf(scores.reduce((best, score) => Math.max(best, score)));
      const column = words.map((word) => lines[row]?.indexOf(word) ?? -1).find((index) => index >= 0) ?? 0;
      const start = Math.max(0, column - EXCERPT.before);
      const excerpt = text.split("\n", row + 1)[row]?.slice(start, start + EXCERPT.length) ?? "";
      return [{ path, line: row + 1, excerpt: (start > 0 ? "…" : "") + excerpt.trim() }];
    });
  }

  close(): void {
    this.watch.close();
  }

  private current(): Promise<Scan> {
    this.latest ??= this.rescan();
    return this.latest;
  }

  private async rescan(): Promise<Scan> {
    const documents = new Documents(this.documents);
    this.scanning = true;
    try {
      const result = await this.watch.during((snapshot) => scan(new Disk(this.places, snapshot), documents));
      this.documents = documents;
      return result;
    } finally {
      this.scanning = false;
    }
  }
}
