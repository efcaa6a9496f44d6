import type { Session } from "./td.ts";

/** One agent: a chain of sessions, each begun when it cleared its context. */
export interface Agent {
  /** The id of its first session. */
  id: string;
  name: string;
  /** Oldest first. */
  sessions: Session[];
}

function nameOf(chain: Session[]): string {
  const named = chain.findLast((session) => session.name);
  if (named) return named.name;
  const { agent_type = "", branch = "" } = chain.at(-1) ?? {};
  const kind = agent_type.startsWith("explicit_")
    ? agent_type.replace("explicit_", "")
    : agent_type.replace(/_\d+$/, "");
  const who = kind && kind !== "unknown" ? kind : "agent";
  return branch && branch !== "default" ? `${who} on ${branch}` : who;
}

/** Maps each session's id to its agent. */
export function agentsBySession(sessions: Iterable<Session>): Map<string, Agent> {
  const byId = new Map(Array.from(sessions, (session) => [session.id, session]));
  const agents = new Map<string, Agent>();
  const placed = new Set<string>();
  for (const session of byId.values()) {
    const unplaced: Session[] = [];
    let link: Session | undefined = session;
    for (; link && !placed.has(link.id); link = byId.get(link.previous_session_id ?? "")) {
      placed.add(link.id);
      unplaced.push(link);
    }
    const agent = agents.get(link?.id ?? "") ?? { id: (unplaced.at(-1) ?? session).id, name: "", sessions: [] };
    for (const member of unplaced.reverse()) {
      agent.sessions.push(member);
      agents.set(member.id, agent);
    }
  }
  for (const agent of new Set(agents.values())) agent.name = nameOf(agent.sessions);
  return agents;
}
