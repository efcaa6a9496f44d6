import type { Project } from "#server/projects/project.ts";
import { isRunning } from "#shared/node/process.ts";
import type { Session } from "#shared/td.ts";

const CHECK_INTERVAL = 2000;
/** A session that was active this recently still has its process, if that is on this machine at all. */
const FRESH = 60_000;

/** For Cursor, td notes the shell of one command rather than the agent. */
const hasOwnProcess = ({ agent_pid, agent_type }: Session) => agent_pid > 0 && !agent_type.startsWith("cursor");

/**
 * Reports each session whose agent's process ends. Only a process that was seen running counts: an agent in a
 * container or on another machine has an id that means nothing here.
 */
export function watchExits(project: Project, onExit: (session: string) => void): void {
  const running = new Map<string, number>();
  project.on("publish", (event) => {
    if (event.type !== "change" || event.collection !== "sessions") return;
    for (const session of event.upsert) {
      const isFresh = Date.now() - Date.parse(session.last_activity ?? session.started_at) < FRESH;
      if (isFresh && hasOwnProcess(session) && isRunning(session.agent_pid)) running.set(session.id, session.agent_pid);
    }
  });
  const timer = setInterval(() => {
    for (const [session, pid] of running) if (!isRunning(pid) && running.delete(session)) onExit(session);
  }, CHECK_INTERVAL);
  project.signal.addEventListener("abort", () => clearInterval(timer));
}
