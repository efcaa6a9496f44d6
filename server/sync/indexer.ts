import { EventEmitter } from "node:events";
import { stampRead } from "#server/replica/records.ts";
import type { Replica } from "#server/replica/replica.ts";
import { TDQ_SCAN_LIMIT, type TdClient } from "#server/td/client.ts";
import type { TdCommands } from "#server/td/commands.ts";
import { byText } from "#shared/order.ts";
import { Job } from "./job.ts";
import { Reader } from "./reader.ts";

const PACE = { quiet: 150, maxWait: 1000, duty: 0.1, credit: 3000, maxRest: 30_000 };
const RETRY_DELAY = 5000;
/** TDQ cannot compare a comment's time, so this finds every issue that has one. */
const COMMENTED = 'comment.text ~ ""';
const ACTIVE_STATUSES = ["in_progress", "in_review", "blocked"];

/** Exports take turns across projects, which bounds memory and leaves a core to the page. */
let lastExport: Promise<unknown> = Promise.resolve();

/** Reads a whole project's history in the background: at first, and whenever something may have slipped past. */
export class Indexer extends EventEmitter<{ done: []; gapClosed: []; failed: [error: unknown] }> {
  private readonly reader: Reader;
  private readonly job: Job;
  /** Comments and reviews, which no export holds, may have been missed. */
  private gap = false;

  constructor(
    private readonly td: TdClient,
    private readonly commands: TdCommands,
    private readonly replica: Replica,
    private readonly signal: AbortSignal,
  ) {
    super();
    this.reader = new Reader(td, replica, signal);
    this.job = new Job(() => this.index(), PACE, signal, this.retryLater);
  }

  request(): void {
    this.job.request();
  }

  closeGap(): void {
    this.gap = true;
    this.job.request();
  }

  private readonly retryLater = (error: unknown) => {
    if (this.signal.aborted) return;
    this.emit("failed", error);
    setTimeout(() => this.job.request(), RETRY_DELAY).unref();
  };

  private async index(): Promise<void> {
    const { gap } = this;
    const initial = !this.replica.isIndexed;
    this.gap = false;
    try {
      const turn = lastExport.then(() => this.readExport(initial));
      lastExport = turn.catch(() => {});
      await turn;
      const commented = gap || initial ? await this.possiblyMatching(COMMENTED) : [];
      await this.reader.details([...this.needingDetails(gap), ...commented], { initial, rest: 1 });
    } catch (error) {
      this.gap ||= gap;
      throw error;
    }
    this.replica.isIndexed = true;
    if (gap) this.emit("gapClosed");
    this.emit("done");
  }

  /**
   * td scans only so many issues, in the order asked for, so a large project is scanned from both ends.
   * Any of the issues between them may match.
   */
  private async possiblyMatching(tdq: string): Promise<string[]> {
    const { issues } = this.replica;
    if (issues.size <= TDQ_SCAN_LIMIT) return this.td.query(tdq);
    const ends = [...(await this.td.query(`${tdq} sort:id`)), ...(await this.td.query(`${tdq} sort:-id`))];
    return [...ends, ...[...issues.keys()].sort(byText).slice(TDQ_SCAN_LIMIT, -TDQ_SCAN_LIMIT)];
  }

  private async readExport(initial: boolean): Promise<void> {
    this.signal.throwIfAborted();
    const stamp = stampRead(initial);
    const exported = new Set<string>();
    for await (const entries of this.commands.export()) {
      this.signal.throwIfAborted();
      for (const { issue } of entries) exported.add(issue.id);
      this.replica.applyExport(entries, stamp);
    }
    await this.reader.settleMissing(exported);
  }

  private needingDetails(again: boolean): string[] {
    const { issues, histories } = this.replica;
    return [...issues.values()]
      .filter(({ id, status }) => {
        const history = histories.get(id);
        const asks = status !== "closed" && !!history?.handoffs.at(-1)?.uncertain.length;
        return (asks || ACTIVE_STATUSES.includes(status)) && (again || !history?.detailed);
      })
      .map(({ id }) => id);
  }
}
