import clsx from "clsx";
import { Bot } from "lucide-react";
import { itemsOf, projectOf } from "#web/live/hooks.ts";
import { type IssueRow, useLive } from "#web/live/store.ts";
import { MINUTE, useClock } from "#web/ui/time.tsx";
import { SessionName } from "./badges.tsx";

/** As long as td counts a session as active after a log. */
const ACTIVE_FOR = 5 * MINUTE;

const useIsActive = (time: number) => useClock((now) => now - time < ACTIVE_FOR);

/** A dot that pulses for a while after `time`. */
export function Pulse({ time }: { time: number }) {
  const pulse = useIsActive(time) && "animate-pulse";
  return <span className={clsx("mx-0.75 size-1.5 shrink-0 rounded-full bg-success", pulse)} />;
}

/** Who holds an unclosed issue, pulsing while an agent is working on it. */
export function AgentBadge({ row }: { row: IssueRow }) {
  const { project, status, implementer_session: session } = row;
  const isOwn = useLive((state) => projectOf(state, project)?.ownSessions.includes(session ?? ""));
  const item = useLive((state) => itemsOf(state, "inbox", project).get(row.id));
  const lastWork = status === "in_progress" && !isOwn && item && item.kind !== "blocker" ? item.lastWork : 0;
  const active = useIsActive(lastWork);
  if (!session || status === "closed") return null;
  return (
    <span className={clsx("chip", active && "text-ink")}>
      {active ? (
        <span role="img" aria-label="Active now" className="flex">
          <Pulse time={lastWork} />
        </span>
      ) : (
        <Bot className="size-3" />
      )}
      <SessionName project={project} session={session} className="max-w-36 truncate" />
    </span>
  );
}
