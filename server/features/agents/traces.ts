import type { Collection } from "#server/replica/collection.ts";
import { cut } from "#server/timeline/happenings.ts";
import { type Happening, STRIP_SPAN, STRIP_STEP, type Trace } from "#shared/activity.ts";
import { byText } from "#shared/order.ts";

const LONGEST_LINE = 200;
const MOST_TASKS = 5;

const isLog = ({ source }: Happening) => source === "log" || source === "move";
const isHandoff = ({ source, kind }: Happening) => source === "note" && kind === "handoff";
/** After a bare submission, the line before it says more. */
const isLine = (happening: Happening) => isLog(happening) && (happening.text !== "" || happening.kind !== "review");

function count(trace: Trace, happening: Happening): void {
  const step = Math.floor(happening.time / STRIP_STEP);
  const [, logs = 0, handoffs = 0] = trace.bars.find(([other]) => other === step) ?? [];
  const others = trace.bars.filter(
    ([other]) => other !== step && other * STRIP_STEP > Date.now() - 2 * STRIP_STEP - STRIP_SPAN,
  );
  trace.bars = [...others, isHandoff(happening) ? [step, logs, handoffs + 1] : [step, logs + 1, handoffs]];
}

/** Sums up what each session has written. Like the feed, it can be told the same thing twice. */
export class Traces {
  /** The times of the logs and handoffs that are in the bars, by id. */
  private readonly counted = new Map<string, number>();
  private changed = new Map<string, Trace>();

  constructor(private readonly traces: Collection<Trace>) {}

  /** `happenings` are oldest first. */
  note(happenings: Happening[]): void {
    const recent = Date.now() - STRIP_SPAN;
    for (const happening of happenings) {
      const { id, session, time } = happening;
      if (!session) continue;
      const trace = this.draft(session);
      const isNew = time > recent && !this.counted.has(id) && (isLog(happening) || isHandoff(happening));
      if (isNew) {
        this.counted.set(id, time);
        count(trace, happening);
      }
      if (time > trace.last) delete trace.exited;
      trace.last = Math.max(trace.last, time);
      const lineTime = trace.line?.time ?? 0;
      const isLatest = time > lineTime || (time === lineTime && (isNew || time <= recent || id === trace.line?.id));
      if (isLatest && isLine(happening)) trace.line = { ...happening, text: cut(happening.text, LONGEST_LINE) };
    }
  }

  /** `happenings` are those of an issue that the session has in progress. */
  noteTask(session: string, happenings: Happening[]): void {
    const own = happenings.filter((happening) => happening.session === session && isLog(happening));
    // A start with a reason logs only that reason, which in the past cannot be told from any other log.
    const start = own.findLast(({ source, kind }) => source === "move" && kind === "start") ?? own[0];
    if (!start) return;
    const trace = this.draft(session);
    const tasks: Trace["tasks"] = [[start.issue, start.time], ...trace.tasks.filter(([id]) => id !== start.issue)];
    trace.tasks = tasks.sort((a, b) => b[1] - a[1] || byText(a[0], b[0])).slice(0, MOST_TASKS);
  }

  noteExit(session: string): void {
    this.draft(session).exited = true;
  }

  publish(initial: boolean): void {
    this.traces.update([...this.changed.values()], [], initial);
    this.changed = new Map();
    const recent = Date.now() - STRIP_SPAN;
    for (const [id, time] of this.counted) if (time <= recent) this.counted.delete(id);
  }

  private draft(session: string): Trace {
    const trace = this.changed.get(session) ?? {
      id: session,
      last: 0,
      tasks: [],
      bars: [],
      ...this.traces.get(session),
    };
    this.changed.set(session, trace);
    return trace;
  }
}
