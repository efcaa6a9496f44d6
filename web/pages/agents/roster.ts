import type { Trace } from "#shared/activity.ts";
import type { Agent } from "#shared/agents.ts";
import type { Row } from "#shared/protocol.ts";
import { lastWordIn, statusesIn } from "#web/issue/facts.ts";

export const STATES = ["working", "blocked", "silent", "waiting", "gone"] as const;
export type State = (typeof STATES)[number];

/** An agent, with all that its card shows. */
export interface Worker<Held extends Row = Row> {
  agent: Agent;
  state: State;
  /** In progress first, then the most recently active. */
  held: Held[];
  /** Those in progress that nobody is working on. */
  abandoned: Held[];
  /** Whether it has ever been seen with an issue of its own, unlike one that only plans or reviews. */
  implements: boolean;
  /** Its last write, or the start of its latest context. 0 if it has never written. */
  last: number;
  /** When it took up the first of its issues in progress. */
  since?: number;
  line?: Trace["line"];
  bars: Trace["bars"];
  /** When each context but the first began. */
  contexts: number[];
}

/** One that is gone but still holds an issue needs a look, so it stays with the others. */
export const hasLeft = ({ state, held }: Worker) => state === "gone" && held.length === 0;

interface RosterInput<Held extends Row> {
  rows: ReadonlyMap<string, Held>;
  traces: ReadonlyMap<string, Trace>;
  /** By the id of each of their sessions. */
  agents: ReadonlyMap<string, Agent>;
  ownSessions: string[];
  /** Whoever has not written since then is silent. */
  silentBefore: number;
}

const HELD_STATUSES = ["in_progress", "blocked", "in_review"];
const isStarted = (row: Row) => row.status === "in_progress";

/** Its last word was a blocker on what it holds. Anything written there since may be the answer. */
function isStuck({ held, line }: Omit<Worker, "state">): boolean {
  if (line?.kind !== (line?.source === "move" ? "block" : "blocker")) return false;
  const concerned = held.filter((row) => isStarted(row) || row.id === line.issue);
  // A work session's log may name no issue.
  const isItsOwn = !line.issue || concerned.some(({ id }) => id === line.issue);
  return isItsOwn && concerned.every(({ active }) => active <= line.time);
}

function stateOf(worker: Omit<Worker, "state">, exited: boolean, silentBefore: number): State {
  const { held, abandoned, last } = worker;
  const [task] = held;
  if (task && !isStarted(task)) return task.status === "blocked" ? "blocked" : "waiting";
  if (exited) return "gone";
  if (!task) return last < silentBefore ? "gone" : "working";
  if (isStuck(worker)) return "blocked";
  return last < silentBefore && abandoned.includes(task) ? "silent" : "working";
}

/** One project's agents that hold an issue or have ever written to one. */
export function rosterOf<Held extends Row>(input: RosterInput<Held>): Array<Worker<Held>> {
  const members = new Map<string, { agent: Agent; held: Held[]; traces: Trace[] }>();
  const memberOf = (session: string) => {
    if (input.ownSessions.includes(session)) return undefined;
    // An import brings logs and claims, but not their sessions.
    const agent = input.agents.get(session) ?? { id: session, name: session, sessions: [] };
    const member = members.get(agent.id) ?? { agent, held: [], traces: [] };
    members.set(agent.id, member);
    return member;
  };
  for (const trace of input.traces.values()) if (trace.last > 0) memberOf(trace.id)?.traces.push(trace);
  for (const status of HELD_STATUSES) {
    for (const row of statusesIn(input.rows).get(status) ?? []) {
      if (row.implementer_session) memberOf(row.implementer_session)?.held.push(row);
    }
  }

  const { silentBefore, ownSessions } = input;
  // A change of branch or a restart begins an unlinked session, which may carry on with an issue that it does not hold.
  const attended = new Set<string>();
  for (const { agent, traces } of members.values()) {
    const place = ({ id }: Trace) => agent.sessions.findIndex((session) => session.id === id);
    traces.sort((a, b) => a.last - b.last || place(a) - place(b));
    const { line, exited } = traces.at(-1) ?? {};
    if (line && !exited && line.time >= silentBefore) attended.add(line.issue);
  }

  const lastWord = lastWordIn(input.rows);
  return Array.from(members.values(), ({ agent, held, traces }) => {
    held.sort((a, b) => Number(isStarted(b)) - Number(isStarted(a)) || b.active - a.active);
    const task = held.find(isStarted);
    const contexts = agent.sessions.slice(1).map((session) => Date.parse(session.started_at));
    const latest = traces.at(-1);
    const exited = latest?.exited ?? false;
    const last = Math.max(latest?.last ?? 0, ...contexts);
    // The user's own comment, such as a nudge, is no sign of the agent's life.
    const isUnanswered = (row: Row) => last < silentBefore && ownSessions.includes(row.activeSession ?? "");
    const isLeft = (row: Row) => !attended.has(row.id) && (exited || lastWord(row) < silentBefore || isUnanswered(row));
    const worker = {
      agent,
      held,
      abandoned: held.filter((row) => isStarted(row) && isLeft(row)),
      implements: held.length > 0 || traces.some(({ tasks }) => tasks.length > 0),
      last,
      since: input.traces.get(task?.implementer_session ?? "")?.tasks.find(([id]) => id === task?.id)?.[1],
      line: traces.findLast((trace) => trace.line)?.line,
      bars: traces.flatMap((trace) => trace.bars),
      contexts,
    };
    return { ...worker, state: stateOf(worker, exited, silentBefore) };
  });
}
