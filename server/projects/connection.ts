import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Sync } from "#server/sync/sync.ts";
import type { Location } from "#server/td/locate.ts";
import type { Supervisor } from "#server/td/serve.ts";
import type { Transport } from "#server/td/transport.ts";
import { databaseIdentity } from "#server/td/watch.ts";
import { Failure, messageOf } from "#shared/node/failure.ts";
import type { ProjectInfo } from "#shared/protocol.ts";

const FIRST_DELAY = 100;
const LONGEST_DELAY = 15_000;
/** A connection that lasted this long starts the back-off afresh. */
const STABLE_AFTER = 5000;

export type Status = Pick<ProjectInfo, "state" | "problem" | "syncedAt">;

/** Connects to a project's `td serve`, again and again if need be, and tells whether the rows can be vouched for. */
export class Connection extends EventEmitter<{ status: [Status] }> {
  private status: Status = { state: "loading", problem: null, syncedAt: null };
  private sync?: Sync;
  /** When the rows were last known to be right. */
  verifiedAt = 0;
  private waking = new AbortController();
  private running?: Promise<void>;

  constructor(
    private readonly location: Location,
    readonly supervisor: Supervisor,
    private readonly signal: AbortSignal,
    private readonly createSync: (transport: Transport) => Sync,
  ) {
    super();
  }

  get isOpen(): boolean {
    return !!this.sync?.isOpen;
  }

  open(): void {
    this.running = this.run();
  }

  /** Skips the wait before the next attempt. */
  retry(): void {
    this.waking.abort();
  }

  /** Resolves once the project has been stopped, and its server with it. */
  async closed(): Promise<void> {
    this.retry();
    await this.running;
  }

  /** td serve is told whether to sync only as it starts. */
  private checkSettings(): void {
    if (this.supervisor.isOutdated)
      this.sync?.transport.end(new Error("td's sync settings changed, so td serve restarts."));
  }

  current(): Sync {
    this.sync?.checkDatabase();
    this.checkSettings();
    if (this.sync?.isOpen) return this.sync;
    // A connection that has only just ended has not yet put its cause into the status.
    const cause = this.sync ? messageOf(this.sync.transport.signal.reason) : this.status.problem?.message;
    throw new Failure("offline", cause ?? "td is not connected.");
  }

  private stalled(): void {
    if (this.status.state !== "live") return;
    this.lose("reconnecting", new Error("td is not answering. Its database may be locked."));
  }

  private verified(at: number): void {
    this.verifiedAt = at;
    if (this.sync?.isLoaded && this.sync.isOpen && this.status.state !== "live") this.goLive();
  }

  private async run(): Promise<void> {
    for (let delay = FIRST_DELAY; !this.signal.aborted; delay = Math.min(delay * 2, LONGEST_DELAY)) {
      const began = Date.now();
      this.waking = new AbortController();
      const wasLive = await this.connectOnce();
      if (wasLive && Date.now() - began > STABLE_AFTER) delay = FIRST_DELAY;
      await sleep(delay, 0, { signal: this.waking.signal }).catch(() => {});
    }
  }

  /** Lasts as long as the connection does, and tells whether the project was live on it. */
  private async connectOnce(): Promise<boolean> {
    const { signal, location } = this;
    let transport: Transport | undefined;
    const onStop = () => transport?.end(new Error("The project was closed."));
    signal.addEventListener("abort", onStop);
    try {
      databaseIdentity(location);
      transport = await this.supervisor.connect(signal);
      signal.throwIfAborted();
      const ended = once(transport.signal, "abort");
      this.sync = this.createSync(transport)
        .on("settings", () => this.checkSettings())
        .on("verified", (at) => this.verified(at))
        .on("stalled", () => this.stalled());
      await this.sync.start();
      this.goLive();
      await ended;
      this.lose("reconnecting", transport.signal.reason);
    } catch (error) {
      transport?.end(error);
      this.lose("failed", transport?.signal.reason ?? error);
    }
    const wasLive = !!this.sync?.isLoaded;
    this.sync = undefined;
    signal.removeEventListener("abort", onStop);
    await this.supervisor.release(transport?.signal.reason);
    return wasLive;
  }

  private goLive(): void {
    this.report({ state: "live", problem: null, syncedAt: Date.now() });
  }

  private lose(state: "reconnecting" | "failed", cause: unknown): void {
    if (this.signal.aborted) return;
    const link = cause instanceof Failure ? cause.extra.link : undefined;
    const syncedAt = this.status.state === "live" ? this.verifiedAt : this.status.syncedAt;
    this.report({ state, problem: { message: messageOf(cause), ...(link && { link }) }, syncedAt });
  }

  private report(status: Status): void {
    this.status = status;
    this.emit("status", status);
  }
}
