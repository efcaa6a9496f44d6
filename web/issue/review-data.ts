import { keepPreviousData, queryOptions, useQuery } from "@tanstack/react-query";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { liveQuery, queryClient } from "#web/live/queries.ts";

/** git sends no notice of a commit, so what comes from it is read again when the user comes back to it. */
export const FROM_GIT = { staleTime: 5000, refetchOnWindowFocus: true };

export function reviewDataQuery(issue: IssueRef) {
  const query = liveQuery("issue", "GET /projects/:project/issues/:id/review", { params: issue });
  return queryOptions({ ...query, ...FROM_GIT });
}

/** The digest of an issue's commits, as git has them now. */
export async function readCommits(issue: IssueRef): Promise<string> {
  return (await queryClient.fetchQuery({ ...reviewDataQuery(issue), staleTime: 0 })).work.digest;
}

export function useReviewData(issue: IssueRef, enabled: boolean) {
  return useQuery({ ...reviewDataQuery(issue), enabled, placeholderData: keepPreviousData });
}
