import { EventEmitter, once } from "node:events";
import { isDeepStrictEqual } from "node:util";
import { Collection } from "#server/replica/collection.ts";
import { stampRead } from "#server/replica/records.ts";
import { Replica, type Revisions } from "#server/replica/replica.ts";
import { Sync } from "#server/sync/sync.ts";
import { ActivityCursor, type NewActivity } from "#server/td/activity.ts";
import type { Binaries } from "#server/td/binary.ts";
import { TdClient } from "#server/td/client.ts";
import { TdCommands } from "#server/td/commands.ts";
import type { Location } from "#server/td/locate.ts";
import { type Ownership, Supervisor } from "#server/td/serve.ts";
import type { Transport } from "#server/td/transport.ts";
import { Failure, messageOf } from "#shared/node/failure.ts";
import type { CollectionName, Collections, ProjectInfo, ServerEvent, Topic } from "#shared/protocol.ts";
import type { IssueDetail } from "#shared/td.ts";
import { Connection, type Status } from "./connection.ts";

/** Past this many, a `stale` event is cheaper without its ids. */
const MAX_STALE_IDS = 100;

export interface ProjectSetup {
  binaries: Binaries;
  /** What the tracker and git run with. The demo gives them a scratch HOME. */
  environment: NodeJS.ProcessEnv;
  ownership: Ownership;
}

interface ProjectEvents {
  /** New entries of td's activity list, after the issues that they name have been read. */
  activity: [NewActivity];
  /** `info` changed. */
  info: [];
  /** For every tab. */
  publish: [ServerEvent];
}

/** One project: its connection to td, and all that is mirrored from it. */
export class Project extends EventEmitter<ProjectEvents> {
  private readonly lifetime = new AbortController();
  /** Aborts when the project is removed or the dashboard stops. */
  readonly signal = this.lifetime.signal;
  readonly commands: TdCommands;
  readonly connection: Connection;
  readonly replica = new Replica();
  /** What is mirrored into the tabs. Features fill those that are not the replica's. */
  readonly collections: { [Name in CollectionName]: Collection<Collections[Name]> } = {
    rows: this.replica.rows,
    sessions: this.replica.sessions,
    boards: this.replica.boards,
    inbox: new Collection(),
    feed: new Collection(),
    summaries: new Collection(),
    decisions: new Collection(),
  };
  readonly environment: NodeJS.ProcessEnv;
  info: ProjectInfo;
  private readonly activityCursor = new ActivityCursor();
  private readonly advices = new Map<string, string>();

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
    const supervisor = new Supervisor(this.commands, ownership);
    this.connection = new Connection(location, supervisor, this.signal, (transport) => this.createSync(transport));
    this.connection.on("status", (status) => this.onStatus(status));
    this.replica.on("revisions", (revisions) => this.onRevisions(revisions));
  }

  /** Throws `offline` while there is no connection. */
  get td(): TdClient {
    return this.connection.current().td;
  }

  /** Throws until td has listed its sessions, since a wrong "no" would have a write sent twice. */
  isOwn(session: string | null): boolean {
    const { ownSessions } = this.info;
    if (ownSessions.length === 0) throw new Failure("offline", "td is still starting. Try again in a moment.");
    return ownSessions.includes(session ?? "");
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
    const stamp = stampRead(this.info.state === "loading");
    const detail = await this.td.issue(id);
    // td finds an issue by its bare id too, but then leaves out its logs.
    if (detail.issue.id !== id) return this.read(detail.issue.id);
    this.replica.applyDetails([detail], [], stamp);
    return detail;
  }

  /** After a write of our own: reads and publishes these issues now, and looks for anything else soon. */
  async refresh(ids: string[]): Promise<void> {
    const sync = this.connection.current();
    sync.nudge();
    await sync.reader.details(ids);
  }

  /** Waits, for no longer than `timeout`, until td is connected or has failed for a stated cause. */
  async settled(timeout: number): Promise<void> {
    const signal = AbortSignal.timeout(timeout);
    const isReady = () => this.connection.isOpen && this.info.ownSessions.length > 0;
    while (!isReady() && this.info.state !== "failed" && !signal.aborted) {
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
    if (message) this.advices.set(about, message);
    else this.advices.delete(about);
    if (this.info.state === "live") this.update({ problem: this.advice });
  }

  private get advice(): ProjectInfo["problem"] {
    return this.advices.size > 0 ? { message: [...this.advices.values()].join(" ") } : null;
  }

  async stop(): Promise<void> {
    this.lifetime.abort();
    await this.connection.closed();
  }

  private createSync(transport: Transport): Sync {
    const source = { td: new TdClient(transport), transport, commands: this.commands };
    return new Sync(source, this.replica, this.activityCursor)
      .on("activity", (activity) => this.emit("activity", activity))
      .on("stale", (topic, ids) => this.stale(topic, ids))
      .on("info", (changes) => this.update(changes))
      .on("indexFailed", (error) => {
        this.advise("index", `Logs and handoffs could not be indexed, so search knows less. ${messageOf(error)}`);
      })
      .on("indexed", () => {
        this.advise("index", undefined);
        this.update({ indexed: true });
      });
  }

  private onStatus(status: Status): void {
    const isBack = status.state === "live" && this.info.syncedAt !== null;
    this.update({ ...status, problem: status.problem ?? this.advice, progress: null });
    if (isBack) for (const topic of ["issue", "project"] as const) this.stale(topic);
  }

  private onRevisions(revisions: Revisions): void {
    if (revisions.initial) return;
    // A first look at an issue's detail is no change, and must not make its reader read again.
    const rewritten = revisions.histories.filter(({ before, after }) => before && before.detailed === after?.detailed);
    const ids = new Set([...revisions.issues, ...rewritten].map(({ id }) => id));
    if (ids.size > 0) this.stale("issue", [...ids]);
  }
}
