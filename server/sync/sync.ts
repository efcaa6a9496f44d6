import { EventEmitter } from "node:events";
import { stampRead } from "#server/replica/records.ts";
import type { Replica } from "#server/replica/replica.ts";
import { type ActivityCursor, issuesNamedBy, type NewActivity } from "#server/td/activity.ts";
import type { TdClient } from "#server/td/client.ts";
import { isOwnSession, type TdCommands } from "#server/td/commands.ts";
import type { Transport } from "#server/td/transport.ts";
import { databaseIdentity, TrackerWatch } from "#server/td/watch.ts";
import type { ProjectInfo, Topic } from "#shared/protocol.ts";
import { heldByWorkSessions, needsExport } from "./activity-reads.ts";
import { Indexer } from "./indexer.ts";
import { Job, type Pace } from "./job.ts";
import { Reader } from "./reader.ts";

/** One command commits several times, so a short wait saves a second round. */
const ACTIVITY_PACE: Pace = { quiet: 6, maxWait: 40, duty: 0.1, credit: 6000, maxRest: 1000 };
const SESSIONS_PACE: Pace = { quiet: 100, maxWait: 3000, duty: 0.05, credit: 200, maxRest: 2000 };
const RECONCILE_PACE: Pace = { quiet: 400, maxWait: 15_000, duty: 0.05, credit: 1000, maxRest: 20_000 };
/** For changes that neither move the token nor cause a notice. */
const AUDIT_INTERVAL = 300_000;
const PATIENCE = 3000;

/** The ways to one tracker, for as long as one connection lasts. */
interface Source {
  td: TdClient;
  transport: Transport;
  commands: TdCommands;
}

interface SyncEvents {
  /** New entries of td's activity list, after the issues that they name have been read. */
  activity: [NewActivity];
  /** What tabs have fetched on demand may have changed. */
  stale: [topic: Topic, ids?: string[]];
  info: [Partial<Pick<ProjectInfo, "focus" | "ownSessions" | "progress">>];
  /** The history was read, or could not be. */
  indexed: [];
  indexFailed: [error: unknown];
  /** The user's settings or the project's have changed. */
  settings: [];
  /** The replica was right at this time. */
  verified: [at: number];
  /** td is slow to answer, so the replica cannot be vouched for. */
  stalled: [];
}

/**
 * Keeps a replica equal to td for as long as one connection lasts. A notice sets off up to four jobs, each paced:
 *   activity   the change token, then the activity list, then the issues that it names
 *   sessions   sessions and boards; decides whether the notices are explained
 *   reconcile  the whole list of issues
 *   index      the whole export, only when something slipped past the others
 */
export class Sync extends EventEmitter<SyncEvents> {
  readonly td: TdClient;
  readonly transport: Transport;
  readonly reader: Reader;
  private readonly commands: TdCommands;
  private readonly jobs: Record<"activity" | "sessions" | "reconcile", Job>;
  private readonly indexer: Indexer;
  private readonly watch: TrackerWatch;
  private readonly database: number;
  private token?: number;
  private tokenAtSessions?: number;
  /** Someone else touched the database since the sessions job last ran, and since the last audit. */
  private touchedSince = { sessions: false, audit: false };
  private heartbeat = "";
  isLoaded = false;

  /** The replica and the cursor outlast a connection. */
  constructor(
    { td, transport, commands }: Source,
    private readonly replica: Replica,
    private readonly cursor: ActivityCursor,
  ) {
    super();
    const { signal } = transport;
    const job = (work: () => Promise<void>, pace: Pace) => new Job(work, pace, signal, (error) => transport.end(error));
    this.td = td;
    this.transport = transport;
    this.commands = commands;
    this.database = databaseIdentity(commands.location);
    this.reader = new Reader(td, replica, signal);
    this.jobs = {
      activity: job(() => this.checkActivity(), ACTIVITY_PACE),
      sessions: job(() => this.checkSessionsAndBoards(), SESSIONS_PACE),
      reconcile: job(() => this.reconcile(), RECONCILE_PACE),
    };
    this.indexer = new Indexer(td, commands, replica, signal)
      .on("gapClosed", () => this.emit("stale", "issue"))
      .on("done", () => this.emit("indexed"))
      .on("failed", (error) => this.emit("indexFailed", error));
    this.watch = new TrackerWatch(commands.location, commands.environment, {
      database: (written) => this.onNotice(written),
      settings: () => {
        this.emit("settings");
        this.emit("stale", "issue");
      },
    });
  }

  get isOpen(): boolean {
    return !this.transport.signal.aborted;
  }

  /** Resolves once the replica is right. From then on it stays so until the transport ends. */
  async start(): Promise<void> {
    const { replica, reader, transport } = this;
    const initial = !replica.isListed;
    const hasMoreUnclosed = initial && !(await reader.mostUrgent());
    this.watch.start(transport.signal);
    void transport.listen(() => this.nudge());
    await this.jobs.activity.runNow();
    await this.readSessions(initial);
    replica.boards.replace(await this.td.boards(), initial);
    const report = (total: number) => {
      const loaded = replica.issues.size;
      if (loaded < total) this.emit("info", { progress: { loaded, total } });
    };
    if (hasMoreUnclosed) await reader.list(false, { initial }, report);
    const { listed } = await reader.list(true, { initial }, initial ? report : undefined);
    await reader.settleMissing(listed);
    transport.signal.throwIfAborted();
    replica.isListed = true;
    this.isLoaded = true;
    this.indexer.request();
    const audit = setInterval(() => this.audit(), AUDIT_INTERVAL);
    transport.signal.addEventListener("abort", () => clearInterval(audit));
  }

  /** Ends the connection if td serve holds a database that is no longer the project's. */
  checkDatabase(): void {
    try {
      if (databaseIdentity(this.commands.location) !== this.database) throw new Error("The database was replaced.");
    } catch (error) {
      this.transport.end(error);
    }
  }

  /** Looks for changes soon, as after a write of our own. */
  nudge(): void {
    this.jobs.activity.request();
  }

  private onNotice(written: boolean): void {
    this.nudge();
    if (!written) return;
    this.touchedSince.sessions = true;
    this.jobs.sessions.request();
  }

  private async checkActivity(): Promise<void> {
    const began = Date.now();
    const impatience = setTimeout(() => this.emit("stalled"), PATIENCE);
    try {
      this.checkDatabase();
      const token = await this.td.changeToken();
      // A server that cannot read its database says 0.
      if (token < (this.token ?? 0)) throw new Error("td cannot read its database, which may be locked.");
      if (token !== this.token) await this.readActivity(token);
    } finally {
      clearTimeout(impatience);
    }
    this.emit("verified", began);
  }

  private async readActivity(token: number): Promise<void> {
    const { monitor, change_token } = await this.watch.ownWrite(() => this.td.monitor());
    if (this.token === undefined) this.emit("info", { focus: monitor.focused_issue?.id ?? null });
    const activity = this.cursor.advance(monitor.activity, token, Number(change_token));
    if (!activity.initial) await this.readNamedIssues(activity);
    this.token = token;
    if (Number(change_token) !== token) this.nudge();
    if (activity.entries.length > 0 || activity.overflowed) this.emit("activity", activity);
    this.jobs.sessions.request();
  }

  private async readNamedIssues({ entries, overflowed }: NewActivity): Promise<void> {
    const { replica } = this;
    const named = [...new Set(entries.flatMap(issuesNamedBy))];
    if (entries.some(({ session_id }) => session_id && !replica.sessions.get(session_id))) await this.readSessions();
    await this.reader.details([...named, ...heldByWorkSessions(entries, replica)]);
    if (named.length > 0) this.emit("stale", "issue", named);
    if (overflowed || this.token === undefined) this.indexer.closeGap();
    else if (entries.some((entry) => needsExport(entry, replica))) this.indexer.request();
  }

  /** Tells whose sessions showed life. Ours are published without their heartbeat, so an idle dashboard is silent. */
  private async readSessions(initial = false): Promise<{ ours: boolean; others: boolean }> {
    const sessions = await this.td.sessions();
    const own = sessions.filter(isOwnSession);
    const heartbeat = own.find((session) => session.agent_type === "web")?.last_activity ?? "";
    const ours = heartbeat !== this.heartbeat;
    this.heartbeat = heartbeat;
    this.emit("info", { ownSessions: own.map(({ id }) => id).sort() });
    const steady = sessions.map((session) => (own.includes(session) ? { ...session, last_activity: null } : session));
    return { ours, others: this.replica.sessions.replace(steady, initial).upsert.length > 0 };
  }

  private async checkSessionsAndBoards(): Promise<void> {
    // A notice that is still on its way would otherwise pass for a further, unexplained change.
    this.watch.look();
    const wasTouched = this.touchedSince.sessions;
    this.touchedSince.sessions = false;
    await this.jobs.activity.runNow();
    const moved = this.token !== this.tokenAtSessions;
    const first = this.tokenAtSessions === undefined;
    this.tokenAtSessions = this.token;
    const { ours, others } = await this.readSessions();
    if (moved && !first) {
      this.replica.boards.replace(await this.td.boards());
      this.emit("stale", "project");
    }
    if (moved || others) {
      this.touchedSince.audit = true;
      this.jobs.reconcile.request();
    } else if (wasTouched && !ours) {
      // Neither an action nor a heartbeat: an import, or a pull by td's own sync.
      this.indexer.request();
    }
  }

  private async reconcile(): Promise<void> {
    if (!this.isLoaded) return this.jobs.reconcile.request();
    const stamp = stampRead();
    const { listed, corrected } = await this.reader.list(true, { rest: 15 });
    await this.reader.settleMissing(listed);
    if (corrected.length === 0) return;
    // The list may simply have been quicker than the activity. What that does not explain came by import.
    await this.jobs.activity.runNow();
    if (corrected.some((id) => !this.replica.wasReadSince(id, stamp))) this.indexer.request();
  }

  private audit(): void {
    if (this.touchedSince.audit) this.indexer.request();
    else this.jobs.reconcile.request();
    this.touchedSince.audit = false;
  }
}
