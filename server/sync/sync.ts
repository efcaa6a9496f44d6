import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Project } from "#server/projects/project.ts";
import { beginReading } from "#server/replica/records.ts";
import { type ActivityNews, issuesNamedBy } from "#server/td/activity.ts";
import { TdClient } from "#server/td/client.ts";
import { isOwnSession } from "#server/td/commands.ts";
import type { Transport } from "#server/td/transport.ts";
import { databaseIdentity, TrackerWatch } from "#server/td/watch.ts";
import { heldByWorkSessions, needsExport } from "./activity-reads.ts";
import { Guesser } from "./guesser.ts";
import { Indexer } from "./indexer.ts";
import { Job, type Pace } from "./job.ts";
import { Reader } from "./reader.ts";

/** One command commits several times, so a short wait saves a second round. */
const FOLLOW: Pace = { quiet: 6, maxWait: 40, duty: 0.1, credit: 6000, maxRest: 1000 };
const SURVEY: Pace = { quiet: 100, maxWait: 3000, duty: 0.05, credit: 200, maxRest: 2000 };
const CONFIRM: Pace = { quiet: 400, maxWait: 15_000, duty: 0.05, credit: 1000, maxRest: 20_000 };
/** For changes that neither move the token nor cause a notice. */
const AUDIT_INTERVAL = 300_000;
const PATIENCE = 3000;
/** How long a tab that is already open needs for a screenful of rows. */
const DRAWING = 100;

/**
 * Keeps a replica equal to td for as long as one connection lasts. A notice sets off up to four steps, each paced:
 *   follow   the token, then the activity list, then the issues that it names
 *   survey   sessions and boards; decides whether the notices are explained
 *   confirm  the whole list of issues
 *   index    the whole export, only when something slipped past the others
 */
export class Sync {
  readonly td: TdClient;
  readonly reader: Reader;
  private readonly guesser: Guesser;
  private readonly indexer: Indexer;
  private readonly following: Job;
  private readonly surveying: Job;
  private readonly confirming: Job;
  private readonly watch: TrackerWatch;
  private readonly database: number;
  private token?: number;
  private surveyedToken?: number;
  /** Someone else touched the database since the last survey, and since the last audit. */
  private touched = { survey: false, audit: false };
  private heartbeat = "";
  isLoaded = false;

  constructor(
    private readonly project: Project,
    readonly transport: Transport,
  ) {
    const { signal } = transport;
    const job = (work: () => Promise<void>, pace: Pace) => new Job(work, pace, signal, (error) => transport.end(error));
    this.database = databaseIdentity(project.location);
    this.td = new TdClient(transport);
    this.reader = new Reader(this.td, project.replica, signal);
    this.guesser = new Guesser(this.reader, project.replica);
    this.indexer = new Indexer(project, this.td, this.reader, signal);
    this.following = job(() => this.follow(), FOLLOW);
    this.surveying = job(() => this.survey(), SURVEY);
    this.confirming = job(() => this.confirm(), CONFIRM);
    this.watch = new TrackerWatch(project.location, project.environment, {
      database: (written) => this.onNotice(written),
      settings: () => {
        project.connection.checkSettings();
        project.stale("issue");
      },
    });
  }

  get isOpen(): boolean {
    return !this.transport.signal.aborted;
  }

  /** Resolves once the replica is right. From then on it stays so until the transport ends. */
  async start(): Promise<void> {
    const { project, reader, transport } = this;
    const initial = project.info.syncedAt === null;
    const hasMoreUnclosed = initial && (await this.readFirstScreen());
    this.watch.start(transport.signal);
    void transport.listen(() => this.following.request());
    await this.following.runNow();
    await this.readSessions(initial);
    project.collection("boards").replace(await this.td.boards(), initial);
    const report = (total: number) => {
      const loaded = project.replica.issues.size;
      if (loaded < total) project.update({ progress: { loaded, total } });
    };
    if (hasMoreUnclosed) await reader.list(false, { initial }, report);
    const { listed } = await reader.list(true, { initial }, initial ? report : undefined);
    await reader.settleMissing(listed);
    transport.signal.throwIfAborted();
    this.isLoaded = true;
    this.indexer.request();
    const audit = setInterval(() => this.audit(), AUDIT_INTERVAL);
    transport.signal.addEventListener("abort", () => clearInterval(audit));
  }

  /** Ends the connection if td serve holds a database that is no longer the project's. */
  checkDatabase(): void {
    try {
      if (databaseIdentity(this.project.location) !== this.database) throw new Error("The database was replaced.");
    } catch (error) {
      this.transport.end(error);
    }
  }

  /** Looks for changes soon, as after a write of our own. */
  nudge(): void {
    this.following.request();
  }

  /** Tells whether there are more unclosed issues. If so, it leaves the machine to the page that draws these. */
  private async readFirstScreen(): Promise<boolean> {
    if (await this.reader.mostUrgent()) return false;
    const { signal } = this.transport;
    await this.readSessions(true);
    await Promise.race([Promise.all([this.project.firstScreen, sleep(DRAWING)]), once(signal, "abort")]);
    signal.throwIfAborted();
    return true;
  }

  private onNotice(written: boolean): void {
    this.following.request();
    if (!written) return;
    this.touched.survey = true;
    this.surveying.request();
  }

  private async follow(): Promise<void> {
    const began = Date.now();
    const impatience = setTimeout(() => this.project.connection.stalled(), PATIENCE);
    try {
      this.checkDatabase();
      const token = await this.td.changeToken();
      // A server that cannot read its database says 0.
      if (token < (this.token ?? 0)) throw new Error("td cannot read its database, which may be locked.");
      if (token !== this.token) await this.readActivity(token);
    } finally {
      clearTimeout(impatience);
    }
    this.project.connection.verified(began);
  }

  private async readActivity(token: number): Promise<void> {
    const { project } = this;
    await this.guesser.guess();
    const { monitor, change_token } = await this.watch.ownWrite(() => this.td.monitor());
    if (this.token === undefined) project.update({ focus: monitor.focused_issue?.id ?? null });
    const news = project.activity.advance(monitor.activity, token, Number(change_token));
    if (!news.initial) await this.applyNews(news);
    this.token = token;
    if (Number(change_token) !== token) this.following.request();
    if (news.entries.length > 0 || news.overflowed) project.emit("activity", news);
    this.surveying.request();
  }

  private async applyNews({ entries, overflowed }: ActivityNews): Promise<void> {
    const { project } = this;
    const named = [...new Set(entries.flatMap(issuesNamedBy))];
    this.guesser.remember(named);
    const sessions = project.collection("sessions");
    if (entries.some(({ session_id }) => session_id && !sessions.get(session_id))) await this.readSessions();
    await this.reader.details([...named, ...heldByWorkSessions(entries, project.replica)]);
    if (named.length > 0) project.stale("issue", named);
    if (overflowed || this.token === undefined) this.indexer.closeGap();
    else if (entries.some((entry) => needsExport(entry, project.replica))) this.indexer.request();
  }

  /** Tells whose sessions showed life. Ours are published without their heartbeat, so an idle dashboard is silent. */
  private async readSessions(initial = false): Promise<{ ours: boolean; others: boolean }> {
    const sessions = await this.td.sessions();
    const own = sessions.filter(isOwnSession);
    const heartbeat = own.find((session) => session.agent_type === "web")?.last_activity ?? "";
    const ours = heartbeat !== this.heartbeat;
    this.heartbeat = heartbeat;
    this.project.update({ ownSessions: own.map(({ id }) => id).sort() });
    const steady = sessions.map((session) => (own.includes(session) ? { ...session, last_activity: null } : session));
    return { ours, others: this.project.collection("sessions").replace(steady, initial).upsert.length > 0 };
  }

  private async survey(): Promise<void> {
    const { project, touched } = this;
    // A notice that is still on its way would otherwise pass for a further, unexplained change.
    this.watch.look();
    const wasTouched = touched.survey;
    touched.survey = false;
    await this.following.runNow();
    const moved = this.token !== this.surveyedToken;
    const first = this.surveyedToken === undefined;
    this.surveyedToken = this.token;
    const { ours, others } = await this.readSessions();
    if (moved && !first) {
      project.collection("boards").replace(await this.td.boards());
      project.stale("project");
    }
    if (moved || others) {
      touched.audit = true;
      this.confirming.request();
    } else if (wasTouched && !ours) {
      // Neither an action nor a heartbeat: an import, or a pull by td's own sync.
      this.indexer.request();
    }
  }

  private async confirm(): Promise<void> {
    if (!this.isLoaded) return this.confirming.request();
    const reading = beginReading();
    const { listed, corrected } = await this.reader.list(true, { rest: 15 });
    await this.reader.settleMissing(listed);
    if (corrected.length === 0) return;
    // The list may simply have been quicker than the activity. What that does not explain came by import.
    await this.following.runNow();
    if (corrected.some((id) => !this.project.replica.wasReadSince(id, reading))) this.indexer.request();
  }

  private audit(): void {
    if (this.touched.audit) this.indexer.request();
    else this.confirming.request();
    this.touched.audit = false;
  }
}
