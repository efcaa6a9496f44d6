import type { Agent, SessionSummary } from "#shared/agents.ts";
import type { InboxItem } from "#shared/inbox.ts";
import type { Row } from "#shared/protocol.ts";
import { statusesIn } from "#web/issue/by-status.ts";

export const STATES = ["working", "blocked", "asking", "silent", "waiting", "idle", "gone"] as const;
export type State = (typeof STATES)[number];

/** An agent, with all that its card shows. */
export interface Worker<Held extends Row = Row> {
  agent: Agent;
  state: State;
  /** Those that it holds, has submitted or is blocked on. In progress first, then the most recently active. */
  held: Held[];
  /** Those in progress that nobody is working on. */
  abandoned: Held[];
  /** Whether it has ever been seen with an issue of its own, unlike one that only plans or reviews. */
  implements: boolean;
  /** Its last write, or the start of its latest context. 0 if it has never written. */
  last: number;
  /** When it took up the first of its issues in progress. */
  since?: number;
  line?: SessionSummary["line"];
  bars: SessionSummary["bars"];
  /** When each context but the first began. */
  contexts: number[];
}

/** One that is gone but still holds an issue needs a look, so it stays with the others. */
export const hasLeft = ({ state, held }: Worker) => state === "gone" && held.length === 0;

interface RosterInput<Held extends Row> {
  rows: ReadonlyMap<string, Held>;
  /** What waits for the user, and since when work has been silent: cards and the Inbox say the same. */
  inbox: ReadonlyMap<string, InboxItem>;
  summaries: ReadonlyMap<string, SessionSummary>;
  /** By the id of each of their sessions. */
  agents: ReadonlyMap<string, Agent>;
  ownSessions: string[];
  /** Whoever has not written since then is silent. */
  silentBefore: number;
}

const HELD_STATUSES = ["in_progress", "blocked", "in_review"];
const isStarted = (row: Row) => row.status === "in_progress";
const isBlocking = (item?: InboxItem) => item?.kind === "blocked" || item?.kind === "blocker";

/** The one rule for an agent's state. It goes by the issue that the agent worked on last. */
function stateOf(
  { held, abandoned, last }: Omit<Worker, "state">,
  { work, exited }: Partial<SessionSummary>,
  { inbox, silentBefore }: RosterInput<Row>,
): State {
  const issue = held.find(({ id, status }) => id === work?.issue && status !== "in_review") ?? held[0];
  const item = issue && inbox.get(issue.id);
  const hasStopped = work?.kind === "handoff" || (work?.status ?? "in_progress") !== "in_progress";
  if (issue?.status === "in_review") return "waiting";
  if (issue?.status === "blocked") return "blocked";
  if (exited) return "gone";
  if (isBlocking(item)) return "blocked";
  if (item?.kind === "question")
    return (hasStopped && work?.issue === item.id) || last < silentBefore ? "asking" : "working";
  if (issue) return last < silentBefore && abandoned.includes(issue) ? "silent" : "working";
  if (last < silentBefore) return "gone";
  return hasStopped && work?.time === last ? "idle" : "working";
}

/** One project's agents that hold an issue or have ever written to one. */
export function rosterOf<Held extends Row>(input: RosterInput<Held>): Array<Worker<Held>> {
  const { rows, inbox, silentBefore } = input;
  const members = new Map<string, { agent: Agent; issues: Set<Held>; summaries: SessionSummary[] }>();
  const memberOf = (session: string | null) => {
    if (!session || input.ownSessions.includes(session)) return undefined;
    // An import brings logs and claims, but not their sessions.
    const agent = input.agents.get(session) ?? { id: session, name: session, sessions: [] };
    const member = members.get(agent.id) ?? { agent, issues: new Set(), summaries: [] };
    members.set(agent.id, member);
    return member;
  };
  for (const summary of input.summaries.values()) memberOf(summary.id)?.summaries.push(summary);
  for (const status of HELD_STATUSES) {
    for (const row of statusesIn(rows).get(status) ?? []) memberOf(row.implementer_session)?.issues.add(row);
  }
  for (const item of inbox.values()) {
    const row = item.kind !== "question" && rows.get(item.id);
    if (row) memberOf(item.session)?.issues.add(row);
  }

  return Array.from(members.values(), ({ agent, issues, summaries }) => {
    const held = [...issues].sort((a, b) => Number(isStarted(b)) - Number(isStarted(a)) || b.active - a.active);
    const task = held.find(isStarted);
    const contexts = agent.sessions.slice(1).map((session) => Date.parse(session.started_at));
    const latest = summaries.sort((a, b) => a.last - b.last).at(-1);
    const last = Math.max(latest?.last ?? 0, ...contexts);
    // A change of branch or a restart begins an unlinked session, which may carry on with an issue that it does not hold.
    const isLeft = ({ id }: Row) => {
      const lastWork = inbox.get(id)?.lastWork ?? Infinity;
      return lastWork < silentBefore || (latest?.exited && lastWork <= last);
    };
    const worker = {
      agent,
      held,
      abandoned: held.filter((row) => isStarted(row) && isLeft(row)),
      implements: held.length > 0 || summaries.some(({ tasks }) => tasks.length > 0),
      last,
      since: input.summaries.get(task?.implementer_session ?? "")?.tasks.find(([id]) => id === task?.id)?.[1],
      line: summaries.findLast(({ line }) => line)?.line,
      bars: summaries.flatMap(({ bars }) => bars),
      contexts,
    };
    const work = summaries.findLast(({ work }) => work)?.work;
    return { ...worker, state: stateOf(worker, { ...latest, work }, input) };
  });
}
