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

  constructor(
    private readonly summaries: Collection<SessionSummary>,
    private readonly hasExited: (session: string) => boolean,
  ) {}

  update(timelines: IssueTimeline[], initial: boolean): void {
    const changed = new Set<string>();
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
    this.publish([...changed], initial);
  }

  publish(sessions: string[], initial: boolean): void {
    const unknown = sessions.filter((session) => !this.parts.get(session)?.size);
    const summaries = sessions.filter((session) => !unknown.includes(session)).map((id) => this.summaryOf(id));
    this.summaries.update(summaries, unknown, initial);
  }

  private summaryOf(id: string): SessionSummary {
    const parts = [...(this.parts.get(id)?.values() ?? [])];
    // Of a work session's log, the copy that names an issue comes first.
    const latest = (name: "work" | "line" | "start") =>
      parts.flatMap((part) => part[name] ?? []).sort((a, b) => newestFirst(a, b) || b.issue.length - a.issue.length);
    const [[work], [line]] = [latest("work"), latest("line")];
    return {
      id,
      last: parts.reduce((last, part) => Math.max(last, part.last), 0),
      work: work && { issue: work.issue, kind: work.kind, time: work.time, status: work.status },
      line: line && toLine(line, LONGEST_LINE),
      tasks: latest("start")
        .slice(0, MOST_TASKS)
        .map(({ issue, time }) => [issue, time]),
      bars: barsOf(parts.flatMap(({ recent }) => recent).filter(({ time }) => time > Date.now() - STRIP_SPAN)),
      exited: this.hasExited(id),
    };
  }
}

export function followSummaries(project: Project, files: ProjectFiles): void {
  const hasExited = watchExits(project, files, (session) => summaries.publish([session], false));
  const summaries: Summaries = new Summaries(project.collections.summaries, hasExited);
  timelinesOf(project).on("changed", (timelines, initial) => summaries.update(timelines, initial));
}
