import { agentsOf } from "#web/live/hooks.ts";
import { useLive } from "#web/live/store.ts";

/** td takes an agent that cleared its context for a stranger, and lets it approve its own work. */
export function SameAgent({ project, reviewer, worker }: { project: string; reviewer: string; worker: string }) {
  const same = useLive((state) => {
    const agents = agentsOf(state, project);
    return reviewer !== worker && agents.has(worker) && agents.get(worker) === agents.get(reviewer);
  });
  return same ? (
    <span className="chip border-transparent bg-warning-soft text-warning">same agent, fresh context</span>
  ) : null;
}
