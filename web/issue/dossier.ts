import { keepPreviousData, queryOptions, useQuery } from "@tanstack/react-query";
import { projectOf } from "#web/live/hooks.ts";
import { liveQuery, queryClient } from "#web/live/queries.ts";
import type { IssueRef } from "#web/live/request.ts";
import { useLive } from "#web/live/store.ts";

/** git sends no notice of a commit, so what comes from it is read again when the user comes back to it. */
export const FROM_GIT = { staleTime: 5000, refetchOnWindowFocus: true };

export function dossierQuery(issue: IssueRef) {
  const query = liveQuery("issue", "GET /projects/:project/issues/:id/dossier", { params: issue });
  // Earlier handoffs and linked files are known only once the project is indexed.
  const indexed = String(projectOf(useLive.getState(), issue.project)?.indexed);
  return queryOptions({ ...query, ...FROM_GIT, queryKey: [...query.queryKey, indexed] });
}

/** The digest of an issue's commits, as git has them now. */
export async function readCommits(issue: IssueRef): Promise<string> {
  return (await queryClient.fetchQuery({ ...dossierQuery(issue), staleTime: 0 })).work.digest;
}

export function useDossier(issue: IssueRef, enabled: boolean) {
  return useQuery({ ...dossierQuery(issue), enabled, placeholderData: keepPreviousData });
}
