import type { TimelineEvent } from "./events.ts";
import { byText } from "./order.ts";
import type { Session } from "./td.ts";

/** How far back an agent's strip reaches, and how much time one of its bars covers. */
export const STRIP_SPAN = 3 * 60 * 60_000;
export const STRIP_STEP = 5 * 60_000;

/** What one agent's session has been doing. */
export interface SessionSummary {
  /** The session's id. */
  id: string;
  /** When it last wrote anything. */
  last: number;
  /** Its latest log, handoff or status change, without the text. */
  work?: Pick<TimelineEvent, "issue" | "kind" | "time" | "status">;
  /** Its latest log, cut short. */
  line?: TimelineEvent;
  /** The issues that it took up last, each with the time of its latest start. */
  tasks: Array<[issue: string, since: number]>;
  /** Counts for each recent step of time that has any, numbered from the epoch. */
  bars: Array<[step: number, logs: number, handoffs: number]>;
  /** Its process was seen running, and has ended since. */
  exited: boolean;
}

/** A decision, or an approach with what came of it. A `result` is one that follows nothing tried. */
export interface Decision extends Pick<TimelineEvent, "id" | "issue" | "session" | "time" | "kind" | "text"> {
  results?: string[];
  handedOff?: true;
}

/** One agent: a chain of sessions, each begun when it cleared its context. */
export interface Agent {
  /** The id of its first session. */
  id: string;
  /** No other agent of the project has it. */
  name: string;
  /** Oldest first. */
  sessions: Session[];
}

/** A namesake's number goes between the two parts, where a narrow label does not cut it off. */
function nameParts(chain: Session[]): [who: string, where: string] {
  const named = chain.findLast((session) => session.name);
  if (named) return [named.name, ""];
  const { agent_type = "", branch = "" } = chain.at(-1) ?? {};
  const kind = agent_type.startsWith("explicit_")
    ? agent_type.replace("explicit_", "")
    : agent_type.replace(/_\d+$/, "");
  return [kind && kind !== "unknown" ? kind : "agent", branch && branch !== "default" ? ` on ${branch}` : ""];
}

function giveNames(agents: Agent[]): void {
  const lastNumbers = new Map<string, number>();
  for (const agent of agents) {
    const [who, where] = nameParts(agent.sessions);
    let number = lastNumbers.get(who + where) ?? 0;
    do agent.name = ++number === 1 ? who + where : `${who} ${number}${where}`;
    while (lastNumbers.has(agent.name));
    lastNumbers.set(agent.name, 1).set(who + where, number);
  }
}

/** Maps each session's id to its agent. Of two sessions with one predecessor, the later continues it. */
export function agentsBySession(sessions: Iterable<Session>): Map<string, Agent> {
  const started = (session: Session) => Date.parse(session.started_at);
  const oldestFirst = [...sessions].sort((a, b) => started(a) - started(b) || byText(a.id, b.id));
  const successors = new Map(oldestFirst.map((session) => [session.previous_session_id, session]));
  const continuing = new Set(oldestFirst.map(({ id }) => successors.get(id)));
  const agents = new Map<string, Agent>();
  // Imported links may form a circle, which has no first session.
  for (const first of [...oldestFirst.filter((session) => !continuing.has(session)), ...oldestFirst]) {
    const agent: Agent = { id: first.id, name: "", sessions: [] };
    for (let link: Session | undefined = first; link && !agents.has(link.id); link = successors.get(link.id)) {
      agent.sessions.push(link);
      agents.set(link.id, agent);
    }
  }
  giveNames([...new Set(agents.values())]);
  return agents;
}
