import { EventEmitter } from "node:events";
import type { Project } from "#server/projects/project.ts";
import { type History, NO_HISTORY, withDetail } from "#server/replica/history.ts";
import { type KnownIssue, toKnownIssue } from "#server/replica/issues.ts";
import type { Revisions } from "#server/replica/replica.ts";
import type { ProjectFiles } from "#server/state/project-files.ts";
import type { Timeline, TimelineEvent } from "#shared/events.ts";
import type { IssueDetail } from "#shared/td.ts";
import { ActivityReader } from "./activity.ts";
import { readTimeline } from "./events.ts";
import { Observations } from "./observations.ts";

/** How long a change waits for td's activity list to name its author. */
const AUTHOR_WAIT = 1000;

export interface IssueTimeline extends Timeline {
  /** Empty for the logs of work sessions, which belong to no one issue. */
  id: string;
  /** Missing then, and once the issue is deleted. */
  issue?: KnownIssue;
  /** The events, less each log of a work session that is told with another of the issues that it tagged. */
  own: TimelineEvent[];
}

const byProject = new WeakMap<Project, Timelines>();

/** Follows one project, and tells the features whenever an issue's timeline may have changed. */
export class Timelines extends EventEmitter<{ changed: [timelines: IssueTimeline[], initial: boolean] }> {
  private readonly observations: Observations;
  private readonly activity: ActivityReader;
  /** The issue that each work session's log is told with, by the log's id: of those that have it, the first by id. */
  private readonly owners = new Map<string, string>();
  private waiting?: NodeJS.Timeout;

  constructor(
    private readonly project: Project,
    files: ProjectFiles,
  ) {
    super();
    byProject.set(project, this);
    this.observations = new Observations(files, project.signal);
    this.activity = new ActivityReader(this.observations);
    project.replica.on("revisions", (revisions) => this.onRevisions(revisions));
    project.on("activity", (activity) => {
      const named = this.activity.read(activity);
      const remembered = activity.initial ? this.observations.issues : [];
      this.observations.saveSoon();
      this.announce([...named, ...remembered], activity.initial);
    });
    let known = project.info;
    project.on("info", () => {
      const { ownSessions, indexed } = project.info;
      if (String(ownSessions) !== String(known.ownSessions)) {
        this.announce([...project.replica.histories.keys(), ...this.observations.issues], true);
      }
      // Earlier handoffs and exact times come with the index.
      if (indexed && !known.indexed) project.stale("issue");
      known = project.info;
    });
  }

  of(id: string): IssueTimeline {
    const { issues, histories } = this.project.replica;
    const issue = issues.get(id);
    const history = histories.get(id) ?? NO_HISTORY;
    for (const log of history.logs) {
      if (log.work_session_id && id <= (this.owners.get(log.id) ?? id)) this.owners.set(log.id, id);
    }
    const timeline = issue
      ? this.read(issue, history)
      : { events: this.observedOn(id), handoff: null, questions: [], threads: [] };
    const own = timeline.events.filter((event) => (this.owners.get(event.id) ?? id) === id);
    return { id, issue, own, ...timeline };
  }

  /** Of an issue as just read from td, which may be a deleted one. */
  ofDetail(detail: IssueDetail): Timeline {
    const history = withDetail(this.project.replica.histories.get(detail.issue.id), detail);
    return this.read(toKnownIssue(detail.issue, []), history);
  }

  private readonly actorOf = (session: string) => (this.project.info.ownSessions.includes(session) ? "user" : "agent");

  private observedOn(id: string) {
    return this.observations.eventsOn(id).map((event) => ({ ...event, actor: this.actorOf(event.session) }) as const);
  }

  private read(issue: KnownIssue, history: History): Timeline {
    const { times, statusChanges } = this.observations;
    return readTimeline(issue, history, {
      actorOf: this.actorOf,
      times,
      statusChanges,
      edits: this.observedOn(issue.id),
    });
  }

  private onRevisions({ issues, histories, initial }: Revisions): void {
    if (!initial) for (const revision of issues) this.activity.expect(revision);
    this.awaitAuthors();
    // A first list says next to nothing of what happened, and the histories are on their way.
    const listed = issues.filter(({ after }) => !initial || after?.status === "in_review");
    this.announce(
      [...listed, ...histories].map(({ id }) => id),
      initial,
    );
  }

  private announce(ids: Iterable<string>, initial: boolean): void {
    const timelines = Array.from(new Set(ids), (id) => this.of(id));
    if (timelines.length > 0) this.emit("changed", timelines, initial);
  }

  private awaitAuthors(): void {
    if (this.activity.hasUnexplained && !this.project.signal.aborted) {
      this.waiting ??= setTimeout(() => this.noteUnexplained(), AUTHOR_WAIT).unref();
    }
  }

  private noteUnexplained(): void {
    // Every action before `verifiedAt` has been read. A status change is told by its log, if it has one.
    const events = this.activity
      .takeUnexplained(this.project.connection.verifiedAt)
      .filter(({ issue, status }) => !status || this.of(issue).events.findLast((e) => e.status)?.status !== status);
    for (const event of events) this.observations.add(event);
    this.observations.saveSoon();
    this.announce(
      events.map(({ issue }) => issue),
      false,
    );
    if (this.activity.hasUnexplained) this.project.refresh([]).catch(() => {});
    this.waiting = undefined;
    this.awaitAuthors();
  }
}

export function timelinesOf(project: Project): Timelines {
  const timelines = byProject.get(project);
  if (!timelines) throw new Error(`Nothing follows the project ${project.id}`);
  return timelines;
}
