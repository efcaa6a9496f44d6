import { keepPreviousData, useQuery } from "@tanstack/react-query";
import {
  type ContextHit,
  type ContextReport,
  type ContextText,
  type CurrentHandoffs,
  HANDOFFS,
} from "#shared/context.ts";
import { liveQuery } from "#web/live/queries.ts";
import { projectPath } from "#web/live/request.ts";
import { bareSearch } from "#web/ui/words.tsx";

function query<Reply>(project: string, rest: string, id?: string) {
  return liveQuery<Reply>("context", { project, id }, `${projectPath(project)}/context${rest}`);
}

/** A large project is not watched in every folder, so coming back to the page scans it again. */
export function useReport(project: string) {
  return useQuery({ ...query<ContextReport>(project, ""), staleTime: 2000, refetchOnWindowFocus: true });
}

export const useHandoffs = (project: string) => useQuery(query<CurrentHandoffs>(project, "/handoffs", HANDOFFS));

export function useText(project: string, path: string) {
  return useQuery(query<ContextText>(project, `/file?${new URLSearchParams({ path })}`));
}

export function useHits(project: string, q: string) {
  const hits = query<ContextHit[]>(project, `/search?${new URLSearchParams({ q: bareSearch(q) })}`);
  return useQuery({ ...hits, placeholderData: keepPreviousData });
}
