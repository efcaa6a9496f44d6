import type { Project } from "#server/projects/project.ts";
import type { Collection } from "#server/replica/collection.ts";
import type { ProjectFiles } from "#server/state/project-files.ts";
import { type IssueTimeline, timelinesOf } from "#server/timeline/timelines.ts";
import { type SessionSummary, STRIP_SPAN, STRIP_STEP } from "#shared/agents.ts";
import { isAgentLog, isHandoff, newestFirst, type TimelineEvent } from "#shared/events.ts";
import { watchExits } from "./exits.ts";
import { toLine } from "./feed.ts";

const LONGEST_LINE = 200;
const MOST_TASKS = 5;

const isWork = (event: TimelineEvent) => isAgentLog(event) || isHandoff(event) || event.status !== undefined;
/** After a bare submission or block, the line before it says more. */
const isLine = (event: TimelineEvent) =>
  isWork(event) && !isHandoff(event) && (event.text !== "" || (event.kind !== "review" && event.kind !== "block"));

/** Of a session's events on one issue, the few that its summary can need. */
interface Part {
  last: number;
  work?: TimelineEvent;
  line?: TimelineEvent;
  start?: TimelineEvent;
  recent: TimelineEvent[];
}

function partOf(events: TimelineEvent[], holds: boolean): Part {
  const work = events.filter(isWork);
  return {
    last: events.at(-1)?.time ?? 0,
    work: work.at(-1),
    line: work.findLast(isLine),
    start: work.findLast(({ kind }) => kind === "start") ?? (holds ? work[0] : undefined),
    recent: work.filter(({ time }) => time > Date.now() - STRIP_SPAN),
  };
}

/** Of a work session's log, a copy that names an issue counts. */
function later(a?: TimelineEvent, b?: TimelineEvent): TimelineEvent | undefined {
  if (!a || !b) return a ?? b;
  return b.time > a.time || (b.id === a.id && !a.issue) ? b : a;
}

function barsOf(events: TimelineEvent[]): SessionSummary["bars"] {
  const bars = new Map<number, SessionSummary["bars"][number]>();
  // A work session's log is on several issues.
  for (const event of new Map(events.map((event) => [event.id, event])).values()) {
    const step = Math.floor(event.time / STRIP_STEP);
    const [, logs = 0, handoffs = 0] = bars.get(step) ?? [];
    bars.set(step, isHandoff(event) ? [step, logs, handoffs + 1] : [step, logs + 1, handoffs]);
  }
  return [...bars.values()];
}

/** Sums up what each agent's session has written. */
export class Summaries {
  /** By session, then by issue. */
  private readonly parts = new Map<string, Map<string, Part>>();
  /** The sessions whose summary is out of date. */
  readonly changed = new Set<string>();

  constructor(
    private readonly summaries: Collection<SessionSummary>,
    private readonly hasExited: (session: string) => boolean,
  ) {}

  update(timelines: IssueTimeline[]): void {
    const { changed } = this;
    for (const [session, parts] of this.parts)
      for (const { id } of timelines) if (parts.delete(id)) changed.add(session);
    for (const { id, issue, events } of timelines) {
      const written = events.filter(({ actor, session }) => actor === "agent" && session);
      for (const session of new Set(written.map((event) => event.session))) {
        const own = written.filter((event) => event.session === session);
        const parts = this.parts.get(session) ?? new Map<string, Part>();
        this.parts.set(session, parts.set(id, partOf(own, issue?.implementer_session === session)));
        changed.add(session);
      }
    }
  }

  publish(initial: boolean): void {
    const sessions = [...this.changed];
    this.changed.clear();
    const unknown = sessions.filter((session) => !this.parts.get(session)?.size);
    const summaries = sessions.filter((session) => !unknown.includes(session)).map((id) => this.summaryOf(id));
    this.summaries.update(summaries, unknown, initial);
  }

  private summaryOf(id: string): SessionSummary {
    const whole: Omit<Part, "start"> = { last: 0, recent: [] };
    let starts: TimelineEvent[] = [];
    // A session may have written to thousands of issues, and this runs at each of its writes.
    for (const { last, work, line, start, recent } of this.parts.get(id)?.values() ?? []) {
      whole.last = Math.max(whole.last, last);
      whole.work = later(whole.work, work);
      whole.line = later(whole.line, line);
      for (const event of recent) if (event.time > Date.now() - STRIP_SPAN) whole.recent.push(event);
      if (start && start.time > (starts[MOST_TASKS - 1]?.time ?? 0)) {
        starts = [...starts, start].sort(newestFirst).slice(0, MOST_TASKS);
      }
    }
    const { last, work, line, recent } = whole;
    return {
      id,
      last,
      work: work && { issue: work.issue, kind: work.kind, time: work.time, status: work.status },
      line: line && toLine(line, LONGEST_LINE),
      tasks: starts.map(({ issue, time }) => [issue, time]),
      bars: barsOf(recent),
      exited: this.hasExited(id),
    };
  }
}

export function followSummaries(project: Project, files: ProjectFiles): void {
  // No card shows until the project is indexed, and summing up after each batch would slow that.
  const publish = (initial: boolean): unknown => project.info.indexed && summaries.publish(initial);
  const hasExited = watchExits(project, files, (session) => {
    summaries.changed.add(session);
    publish(false);
  });
  const summaries: Summaries = new Summaries(project.collections.summaries, hasExited);
  timelinesOf(project).on("changed", (timelines, initial) => {
    summaries.update(timelines);
    publish(initial);
  });
  project.on("info", () => publish(true));
}
