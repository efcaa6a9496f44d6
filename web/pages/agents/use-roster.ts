import { useMemo } from "react";
import { useShallow } from "zustand/react/shallow";
import { byName, byText } from "#shared/order.ts";
import type { ProjectInfo } from "#shared/protocol.ts";
import { useSilenceMinutes } from "#web/issue/silence.ts";
import { agentsOf, itemsOf } from "#web/live/hooks.ts";
import { keyOf } from "#web/live/issue-ref.ts";
import { type IssueRow, useLive } from "#web/live/store.ts";
import { useWatch } from "#web/live/watch.ts";
import { MINUTE, useClock } from "#web/ui/time.tsx";
import { rosterOf, type Worker } from "./roster.ts";

export interface Member extends Worker<IssueRow> {
  project: string;
  /** As in the Agent filter of the other pages. */
  key: string;
}

export interface Roster {
  members: Member[];
  loading: boolean;
}

/** Implementers first, then by project and name, so that no card moves while its agent works. */
export function useRoster(projects: ProjectInfo[]): Roster {
  const arrived = useWatch("summaries");
  const shown = useLive(
    useShallow(({ shown: { rows, inbox, summaries, sessions } }) => ({ rows, inbox, summaries, sessions })),
  );
  const silentBefore = useClock((now) => now - (now % 10_000)) - useSilenceMinutes() * MINUTE;

  return useMemo(() => {
    const state = { ...useLive.getState(), shown };
    // Until its logs are indexed, a project's agents would all look silent.
    const known = projects.filter(({ indexed }) => indexed && arrived);
    const members = known.flatMap(({ id: project, ownSessions }) => {
      const rows = itemsOf(state, "rows", project);
      const inbox = itemsOf(state, "inbox", project);
      const summaries = itemsOf(state, "summaries", project);
      return rosterOf({ rows, inbox, summaries, agents: agentsOf(state, project), ownSessions, silentBefore })
        .map((worker) => ({ ...worker, project, key: keyOf({ project, id: worker.agent.id }) }))
        .sort((a, b) => byName(a.agent.name, b.agent.name) || byText(a.key, b.key));
    });
    members.sort((a, b) => Number(b.implements) - Number(a.implements));
    const loading = !arrived || projects.some(({ indexed, state }) => !indexed && state !== "failed");
    return { members, loading };
  }, [projects, arrived, shown, silentBefore]);
}
