import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { HANDOFFS } from "#shared/context.ts";
import { liveQuery } from "#web/live/queries.ts";
import { bareSearch } from "#web/ui/words.tsx";

/** A large project is not watched in every folder, so coming back to the page scans it again. */
export function useReport(project: string) {
  const report = liveQuery("context", "GET /projects/:project/context", { params: { project } });
  return useQuery({ ...report, staleTime: 2000, refetchOnWindowFocus: true });
}

export const useHandoffs = (project: string) =>
  useQuery(liveQuery("context", "GET /projects/:project/context/handoffs", { params: { project, id: HANDOFFS } }));

export function useText(project: string, path: string) {
  return useQuery(
    liveQuery("context", "GET /projects/:project/context/file", { params: { project }, query: { path } }),
  );
}

export function useHits(project: string, q: string) {
  const input = { params: { project }, query: { q: bareSearch(q) } };
  const hits = liveQuery("context", "GET /projects/:project/context/search", input);
  return useQuery({ ...hits, placeholderData: keepPreviousData });
}
