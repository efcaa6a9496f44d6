/** All times are in milliseconds. */
export interface Pace {
  /** Wait for this long without a request… */
  quiet: number;
  /** …but no longer than this after the first. */
  maxWait: number;
  /** The share of the time that it may spend running, over the long run. */
  duty: number;
  /** How much rest it may skip after an idle spell. */
  credit: number;
  maxRest: number;
}

/** Work that runs on request, one run at a time, and again if it was requested meanwhile. */
export class Job {
  private timer?: NodeJS.Timeout;
  private firstRequest?: number;
  private restedAt = Number.NEGATIVE_INFINITY;
  private running?: Promise<void>;

  constructor(
    private readonly work: () => Promise<void>,
    private readonly pace: Pace,
    private readonly signal: AbortSignal,
    private readonly onError: (error: unknown) => void,
  ) {
    signal.addEventListener("abort", () => clearTimeout(this.timer));
  }

  request(): void {
    const now = performance.now();
    this.firstRequest ??= now;
    if (this.running || this.signal.aborted) return;
    const due = Math.max(this.restedAt, Math.min(now + this.pace.quiet, this.firstRequest + this.pace.maxWait));
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.start(), Math.max(0, due - now));
  }

  /** Resolves after a run that began no earlier than this call, whatever the pace. */
  async runNow(): Promise<void> {
    await this.running;
    await (this.running ?? this.start());
    this.signal.throwIfAborted();
  }

  private start(): Promise<void> {
    const { duty, credit, maxRest } = this.pace;
    const began = performance.now();
    clearTimeout(this.timer);
    this.firstRequest = undefined;
    this.running = Promise.resolve()
      .then(this.work)
      .catch(this.onError)
      .then(() => {
        const now = performance.now();
        this.restedAt = Math.min(Math.max(this.restedAt, began - credit) + (now - began) / duty, now + maxRest);
        this.running = undefined;
        if (this.firstRequest !== undefined) this.request();
      });
    return this.running;
  }
}
