import { decisionsOf } from "#server/features/agents/decisions.ts";
import { watchExits } from "#server/features/agents/exits.ts";
import { Feed } from "#server/features/agents/feed.ts";
import { Traces } from "#server/features/agents/traces.ts";
import type { Project } from "#server/projects/project.ts";
import type { Revisions } from "#server/replica/replica.ts";
import type { ActivityNews } from "#server/td/activity.ts";
import type { Happening } from "#shared/activity.ts";
import { timeOf } from "#shared/story.ts";
import { Actions } from "./actions.ts";
import { happeningsOf } from "./happenings.ts";
import { Untold } from "./untold.ts";

/** How long a change waits for td's activity list to name its author. */
const AUTHOR_WAIT = 1000;

/** Keeps one project's feed, traces and decisions up to date. */
export class Chronicle {
  private readonly actions = new Actions();
  private readonly untold = new Untold();
  private readonly feed: Feed;
  private readonly traces: Traces;
  private batch?: { issues: Set<string>; edits: Happening[]; initial: boolean };
  private waiting?: NodeJS.Timeout;

  constructor(private readonly project: Project) {
    this.feed = new Feed(project.collection("feed"));
    this.traces = new Traces(project.collection("traces"));
    project.on("revisions", (revisions) => this.onRevisions(revisions));
    project.on("activity", (news) => this.onActivity(news));
    watchExits(project, (session) => {
      this.traces.noteExit(session);
      this.traces.publish(false);
    });
  }

  private onRevisions({ issues, histories, initial }: Revisions): void {
    const changed = [...issues, ...histories].map(({ id }) => id);
    this.gather(changed, [], initial);
    if (!initial) for (const revision of issues) this.untold.notice(revision);
    this.awaitAuthors();

    const decisions = histories.flatMap(({ id, after }) => decisionsOf(id, after));
    const kept = new Set(decisions.map(({ id }) => id));
    const former = histories.flatMap(({ id, before }) => decisionsOf(id, before)).map(({ id }) => id);
    this.project.collection("decisions").update(
      decisions,
      former.filter((id) => !kept.has(id)),
      initial,
    );

    for (const { before, after } of histories) {
      const remaining = new Set(after?.comments.map(({ id }) => id));
      if (after) this.feed.retract(before?.comments.flatMap(({ id }) => (remaining.has(id) ? [] : id)) ?? []);
    }
  }

  private onActivity({ entries, initial }: ActivityNews): void {
    const { edits, told } = this.actions.read(entries);
    for (const [issue, aspect] of told) this.untold.forget(issue, aspect);
    const logs = entries.filter(({ type }) => type === "log");
    // A work session's log is in no issue's record until the session has tagged one.
    const loose = logs
      .filter(({ issue_id }) => !issue_id)
      .map((log): Happening => {
        const stamp = { id: log.entity_id, issue: "", session: log.session_id, time: timeOf(log) };
        return { ...stamp, source: "log", kind: log.log_type, text: log.message };
      });
    this.gather(
      logs.map(({ issue_id }) => issue_id),
      [...edits, ...loose],
      initial,
    );
  }

  /** An issue is read just before the activity that explains it, so both are told together, after the rows. */
  private gather(issues: string[], edits: Happening[], initial: boolean): void {
    if (!this.batch) setImmediate(() => this.tell());
    this.batch ??= { issues: new Set(), edits: [], initial };
    for (const id of issues) this.batch.issues.add(id);
    this.batch.edits = this.batch.edits.concat(edits);
    this.batch.initial &&= initial;
  }

  private tell(): void {
    if (!this.batch) return;
    const { issues, edits, initial } = this.batch;
    const { replica } = this.project;
    this.batch = undefined;
    const recorded = [...issues].flatMap((id) => {
      const issue = replica.issues.get(id);
      if (!issue) return [];
      const happenings = happeningsOf(issue, replica.histories.get(id), this.actions.knownMoves);
      const worker = issue.status === "in_progress" && issue.implementer_session;
      if (worker) this.traces.noteTask(worker, happenings);
      return happenings;
    });
    const happenings = [...recorded, ...edits];
    this.traces.note(happenings);
    this.traces.publish(initial);
    this.feed.tell(happenings, initial);
  }

  private awaitAuthors(): void {
    if (this.untold.size > 0 && !this.project.signal.aborted) {
      this.waiting ??= setTimeout(() => this.tellUntold(), AUTHOR_WAIT).unref();
    }
  }

  private tellUntold(): void {
    // Every action before `verifiedAt` has been read. A transition is told by its log, if it has one.
    const untold = this.untold
      .take(this.project.connection.verifiedAt)
      .filter(({ aspect, happening }) => aspect !== "status" || !this.feed.hasMove(happening.issue, happening.time));
    this.gather(
      [],
      untold.map(({ happening }) => happening),
      false,
    );
    if (this.untold.size > 0) this.project.refresh([]).catch(() => {});
    this.waiting = undefined;
    this.awaitAuthors();
  }
}
