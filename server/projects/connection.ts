import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Sync } from "#server/sync/sync.ts";
import type { Supervisor } from "#server/td/serve.ts";
import type { Transport } from "#server/td/transport.ts";
import { databaseIdentity } from "#server/td/watch.ts";
import { Failure, messageOf } from "#shared/node/failure.ts";
import type { Project } from "./project.ts";

const FIRST_DELAY = 100;
const LONGEST_DELAY = 15_000;
/** A connection that lasted this long starts the back-off afresh. */
const STABLE_AFTER = 5000;

/** Connects a project to its `td serve`, again and again if need be, and keeps the project's state truthful. */
export class Connection {
  private sync?: Sync;
  /** When the rows were last known to be right. */
  verifiedAt = 0;
  private waking = new AbortController();
  private running?: Promise<void>;

  constructor(
    private readonly project: Project,
    readonly supervisor: Supervisor,
  ) {}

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
  checkSettings(): void {
    if (this.supervisor.isOutdated)
      this.sync?.transport.end(new Error("td's sync settings changed, so td serve restarts."));
  }

  current(): Sync {
    this.sync?.checkDatabase();
    this.checkSettings();
    if (this.sync?.isOpen) return this.sync;
    // A connection that has only just ended has not yet put its cause into the project's state.
    const cause = this.sync ? messageOf(this.sync.transport.signal.reason) : this.project.info.problem?.message;
    throw new Failure("offline", cause ?? "td is not connected.");
  }

  async settled(timeout: number): Promise<void> {
    const signal = AbortSignal.timeout(timeout);
    const isReady = () => this.sync?.isOpen && this.project.info.ownSessions.length > 0;
    while (!isReady() && this.project.info.state !== "failed" && !signal.aborted) {
      await once(this.project, "info", { signal }).catch(() => {});
    }
  }

  /** td is slow to answer, so the rows cannot be vouched for. */
  stalled(): void {
    if (this.project.info.state !== "live") return;
    this.lose("reconnecting", new Error("td is not answering. Its database may be locked."));
  }

  verified(at: number): void {
    this.verifiedAt = at;
    if (this.sync?.isLoaded && this.sync.isOpen && this.project.info.state !== "live") this.goLive();
  }

  private async run(): Promise<void> {
    for (let delay = FIRST_DELAY; !this.project.signal.aborted; delay = Math.min(delay * 2, LONGEST_DELAY)) {
      const began = Date.now();
      this.waking = new AbortController();
      const wasLive = await this.connectOnce();
      if (wasLive && Date.now() - began > STABLE_AFTER) delay = FIRST_DELAY;
      await sleep(delay, 0, { signal: this.waking.signal }).catch(() => {});
    }
  }

  /** Lasts as long as the connection does, and tells whether the project was live on it. */
  private async connectOnce(): Promise<boolean> {
    const { signal, location } = this.project;
    let transport: Transport | undefined;
    const onStop = () => transport?.end(new Error("The project was closed."));
    signal.addEventListener("abort", onStop);
    try {
      databaseIdentity(location);
      transport = await this.supervisor.connect(signal);
      signal.throwIfAborted();
      const ended = once(transport.signal, "abort");
      this.sync = new Sync(this.project, transport);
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
    const { project } = this;
    const returning = project.info.syncedAt !== null;
    project.update({ state: "live", problem: project.advice, progress: null, syncedAt: Date.now() });
    if (returning) for (const topic of ["issue", "project"] as const) project.stale(topic);
  }

  private lose(state: "reconnecting" | "failed", cause: unknown): void {
    const { project } = this;
    if (project.signal.aborted) return;
    const link = cause instanceof Failure ? cause.extra.link : undefined;
    const syncedAt = project.info.state === "live" ? this.verifiedAt : project.info.syncedAt;
    project.update({ state, problem: { message: messageOf(cause), ...(link && { link }) }, progress: null, syncedAt });
  }
}
