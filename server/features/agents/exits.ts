import { z } from "zod";
import type { Project } from "#server/projects/project.ts";
import type { ProjectFiles } from "#server/state/project-files.ts";
import { isRunning } from "#shared/node/process.ts";
import type { Session } from "#shared/td.ts";

const CHECK_INTERVAL = 2000;
/** A session that was active this recently still has its process, if that is on this machine at all. */
const FRESH = 60_000;
const MOST_REMEMBERED = 500;

const fileSchema = z.object({ processes: z.array(z.tuple([z.string(), z.number().int().nonnegative()])) });
const ENDED = 0;

/** For Cursor, td notes the shell of one command rather than the agent. */
const hasOwnProcess = ({ agent_pid, agent_type }: Session) => agent_pid > 0 && !agent_type.startsWith("cursor");

/**
 * Tells whose process has ended. Only a process that was once seen running counts: an agent in a container or on
 * another machine has an id that means nothing here.
 */
export function watchExits(project: Project, files: ProjectFiles, onChange: (session: string) => void) {
  const file = files.open("processes", fileSchema);
  const processes = new Map(file.read()?.processes);

  function note(session: string, pid: number): void {
    if (processes.get(session) === pid) return;
    processes.set(session, pid);
    file.write({ processes: [...processes].slice(-MOST_REMEMBERED) });
    onChange(session);
  }

  project.replica.sessions.on("change", ({ upsert }) => {
    for (const session of upsert) {
      const isFresh = Date.now() - Date.parse(session.last_activity ?? session.started_at) < FRESH;
      if (isFresh && hasOwnProcess(session) && isRunning(session.agent_pid)) note(session.id, session.agent_pid);
    }
  });
  const hasEnded = (pid: number) => pid === ENDED || !isRunning(pid);
  const timer = setInterval(() => {
    for (const [session, pid] of processes) if (hasEnded(pid)) note(session, ENDED);
  }, CHECK_INTERVAL);
  project.signal.addEventListener("abort", () => clearInterval(timer));

  return (session: string) => {
    const pid = processes.get(session);
    return pid !== undefined && hasEnded(pid);
  };
}
