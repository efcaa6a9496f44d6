import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { ActivityCursor, type ActivityNews } from "#server/td/activity.ts";
import type { Binaries } from "#server/td/binary.ts";
import type { TdClient } from "#server/td/client.ts";
import { TdCommands } from "#server/td/commands.ts";
import type { Location } from "#server/td/locate.ts";
import { type Ownership, Supervisor } from "#server/td/serve.ts";
import type { Transport } from "#server/td/transport.ts";
import { databaseIdentity } from "#server/td/watch.ts";
import { Failure, messageOf } from "#shared/node/failure.ts";
import {
  type Change,
  type CollectionName,
  type Collections,
  isOnDemand,
  type ProjectInfo,
  type ServerEvent,
  type Topic,
} from "#shared/protocol.ts";
import type { IssueDetail } from "#shared/td.ts";
import { Collection, type Delta } from "./collection.ts";
import { beginReading } from "./records.ts";
import { Replica, type Revisions } from "./replica.ts";
import { Sync } from "./sync.ts";

const FIRST_DELAY = 100;
const LONGEST_DELAY = 15_000;
/** A connection that lasted this long starts the back-off afresh. */
const STABLE_AFTER = 5000;
/** Past this many, a `stale` event is cheaper without its ids. */
const MAX_STALE_IDS = 100;

export interface ProjectSetup {
  binaries: Binaries;
  /** What the tracker and git run with. The demo gives them a scratch HOME. */
  environment: NodeJS.ProcessEnv;
  ownership: Ownership;
}

interface ProjectEvents {
  /** Issues or their histories changed, each with its previous state. The replica is already up to date. */
  revisions: [Revisions];
  /** New entries of td's activity list, after the issues that they name have been read. */
  activity: [ActivityNews];
  /** `info` changed. */
  info: [];
  /** For every tab. */
  publish: [ServerEvent];
}

/** One project: its connection to td, retried for ever, and all that is mirrored from it. */
export class Project extends EventEmitter<ProjectEvents> {
  private readonly lifetime = new AbortController();
  /** Aborts when the project is removed or the dashboard stops. */
  readonly signal = this.lifetime.signal;
  readonly commands: TdCommands;
  readonly replica: Replica;
  readonly activity = new ActivityCursor();
  readonly environment: NodeJS.ProcessEnv;
  info: ProjectInfo;
  /** When the rows were last known to be right. */
  verifiedAt = 0;
  private readonly collections = new Map<CollectionName, unknown>();
  private readonly advice = new Map<string, string>();
  private readonly supervisor: Supervisor;
  private sync?: Sync;
  private waking = new AbortController();
  private running?: Promise<void>;

  constructor(
    readonly id: string,
    name: string,
    readonly location: Location,
    { binaries, environment, ownership }: ProjectSetup,
  ) {
    super();
    this.setMaxListeners(0);
    const pending = { problem: null, syncedAt: null, progress: null, indexed: false, ownSessions: [] };
    this.info = { id, name, root: location.root, tracker: location.tracker, state: "loading", ...pending };
    this.environment = environment;
    this.commands = new TdCommands(location, binaries, environment, this.signal);
    this.supervisor = new Supervisor(this.commands, ownership);
    this.replica = new Replica(this.collection("rows"), (revisions) => this.onRevisions(revisions));
  }

  /** Throws `offline` while there is no connection. */
  get td(): TdClient {
    return this.connection().td;
  }

  collection<Name extends CollectionName>(name: Name): Collection<Collections[Name]> {
    if (!this.collections.has(name)) {
      this.collections.set(name, new Collection((delta) => this.emit("publish", this.change(name, delta))));
    }
    return this.collections.get(name) as Collection<Collections[Name]>;
  }

  /** All the items of these collections; by default, of those that every tab needs. */
  snapshot(names: CollectionName[] = [...this.collections.keys()].filter((name) => !isOnDemand(name))): Change[] {
    return names.map((name) =>
      this.change(name, { upsert: this.collection(name).values(), remove: [], initial: true }),
    );
  }

  /** Expires what tabs have fetched on demand. */
  stale(topic: Topic, ids?: string[]): void {
    this.emit("publish", {
      type: "stale",
      project: this.id,
      topic,
      ...(ids && ids.length <= MAX_STALE_IDS && { ids }),
    });
  }

  /** Reads an issue from td now. Whatever is new in it is published first. */
  async read(id: string): Promise<IssueDetail> {
    const reading = beginReading(this.info.state === "loading");
    const detail = await this.td.issue(id);
    // td finds an issue by its bare id too, but then leaves out its logs.
    if (detail.issue.id !== id) return this.read(detail.issue.id);
    this.replica.applyDetails([detail], [], reading);
    return detail;
  }

  /** After a write of our own: reads and publishes these issues now, and looks for anything else soon. */
  async refresh(ids: string[]): Promise<void> {
    const sync = this.connection();
    sync.nudge();
    await sync.reader.details(ids);
  }

  /** Waits, for no longer than `timeout`, until td is connected or has failed for a stated cause. */
  async settled(timeout: number): Promise<void> {
    const signal = AbortSignal.timeout(timeout);
    while (!this.sync?.isOpen && this.info.state !== "failed" && !signal.aborted) {
      await once(this, "info", { signal }).catch(() => {});
    }
  }

  update(changes: Partial<ProjectInfo>): void {
    const info = { ...this.info, ...changes };
    if (isDeepStrictEqual(info, this.info)) return;
    this.info = info;
    this.emit("info");
  }

  /** Sets or withdraws a piece of advice, shown while the project is live. */
  advise(about: string, message: string | undefined): void {
    if (message) this.advice.set(about, message);
    else this.advice.delete(about);
    if (this.info.state === "live") this.update({ problem: this.adviceToShow() });
  }

  /** td is slow to answer, so the rows cannot be vouched for; or it has answered after all. */
  stalled(isStalled: boolean): void {
    if (!this.sync?.isLoaded || !this.sync.isOpen) return;
    if (isStalled) this.lose("reconnecting", new Error("td is not answering. Its database may be locked."));
    else if (this.info.state !== "live") this.goLive();
  }

  start(): void {
    this.running = this.run();
  }

  /** Skips the wait before the next attempt to connect. */
  retry(): void {
    this.waking.abort();
  }

  async stop(): Promise<void> {
    this.lifetime.abort();
    this.retry();
    await this.running;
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
    let transport: Transport | undefined;
    const onStop = () => transport?.end(new Error("The project was closed."));
    this.signal.addEventListener("abort", onStop);
    try {
      databaseIdentity(this.location);
      transport = await this.supervisor.connect(this.signal);
      this.sync = new Sync(this, transport);
      await this.sync.start();
      this.goLive();
      await once(transport.signal, "abort");
      this.lose("reconnecting", transport.signal.reason);
    } catch (error) {
      transport?.end(error);
      this.lose("failed", transport?.signal.reason ?? error);
    }
    const wasLive = !!this.sync?.isLoaded;
    this.sync = undefined;
    this.signal.removeEventListener("abort", onStop);
    await this.supervisor.release(transport?.signal.reason);
    return wasLive;
  }

  private connection(): Sync {
    this.sync?.checkDatabase();
    if (this.sync?.isOpen) return this.sync;
    throw new Failure("offline", this.info.problem?.message ?? "td is not connected yet.");
  }

  private goLive(): void {
    const returning = this.info.syncedAt !== null;
    this.update({ state: "live", problem: this.adviceToShow(), progress: null, syncedAt: Date.now() });
    if (returning) for (const topic of ["issue", "project"] as const) this.stale(topic);
  }

  private lose(state: "reconnecting" | "failed", cause: unknown): void {
    if (this.signal.aborted) return;
    const link = cause instanceof Failure ? cause.extra.link : undefined;
    const syncedAt = this.info.state === "live" ? this.verifiedAt : this.info.syncedAt;
    this.update({ state, problem: { message: messageOf(cause), ...(link && { link }) }, progress: null, syncedAt });
  }

  private adviceToShow(): ProjectInfo["problem"] {
    return this.advice.size > 0 ? { message: [...this.advice.values()].join(" ") } : null;
  }

  private onRevisions(revisions: Revisions): void {
    this.emit("revisions", revisions);
    if (revisions.initial) return;
    // A first look at an issue's detail is no change, and must not make its reader read again.
    const rewritten = revisions.histories.filter(({ before, after }) => before && before.detailed === after?.detailed);
    const ids = new Set([...revisions.issues, ...rewritten].map(({ id }) => id));
    if (ids.size > 0) this.stale("issue", [...ids]);
  }

  private change(collection: CollectionName, delta: Delta<{ id: string }>): Change {
    return { type: "change", project: this.id, collection, ...delta } as Change;
  }
}
