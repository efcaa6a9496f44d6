import { useMemo } from "react";
import { useShallow } from "zustand/react/shallow";
import { agentsBySession } from "#shared/agents.ts";
import type { CollectionName, Collections, ProjectInfo } from "#shared/protocol.ts";
import { cached } from "./cached.ts";
import type { IssueRef } from "./issue-ref.ts";
import type { Items, Located } from "./mirror.ts";
import { type IssueRow, type LiveState, useLive } from "./store.ts";
import { useParams } from "./url.ts";

const NO_ITEMS = new Map<string, never>();

export function itemsOf<Name extends CollectionName>(state: LiveState, name: Name, project: string): Items<Name> {
  const byProject: Record<string, Items<Name>> | undefined = state.shown[name];
  return byProject?.[project] ?? NO_ITEMS;
}

export const projectOf = (state: LiveState, id: string) => state.projects.find((project) => project.id === id);
export const rowOf = (state: LiveState, { project, id }: IssueRef) => itemsOf(state, "rows", project).get(id);

export const useProject = (id: string) => useLive((state) => projectOf(state, id));
export const useRow = (issue: IssueRef): IssueRow | undefined => useLive((state) => rowOf(state, issue));

export function useProjectItems<Name extends CollectionName>(name: Name, project: string): Items<Name> {
  return useLive((state) => itemsOf(state, name, project));
}

/** The projects chosen in the sidebar, or all of them. */
export function useSelectedProjects(): ProjectInfo[] {
  const projects = useLive((state) => state.projects);
  const { project: chosen } = useParams(["project"]);
  return useMemo(() => {
    const selected = projects.filter(({ id }) => chosen.includes(id));
    return selected.length > 0 ? selected : projects;
  }, [projects, chosen]);
}

export function useItemsByProject<Name extends CollectionName>(
  name: Name,
  projects: ProjectInfo[],
): Array<Items<Name>> {
  return useLive(useShallow((state) => projects.map(({ id }) => itemsOf(state, name, id))));
}

export function useItems<Name extends CollectionName>(
  name: Name,
  projects: ProjectInfo[],
): Array<Located<Collections[Name]>> {
  const maps = useItemsByProject(name, projects);
  return useMemo(() => maps.flatMap((items) => [...items.values()]), [maps]);
}

/** Whether an empty view may just be waiting for its data. */
export function useIsLoading(projects: ProjectInfo[]): boolean {
  return useLive((state) => !state.synced) || projects.some(({ state }) => state === "loading");
}

const agentsIn = cached((sessions: Items<"sessions">) => agentsBySession(sessions.values()));

/** A project's agents, by the id of each of their sessions. */
export const agentsOf = (state: LiveState, project: string) => agentsIn(itemsOf(state, "sessions", project));

export function sessionName(state: LiveState, project: string, session: string): string {
  if (projectOf(state, project)?.ownSessions.includes(session)) return "You";
  return agentsOf(state, project).get(session)?.name ?? (session || "Someone");
}
