import { queryOptions, useQuery } from "@tanstack/react-query";
import type { Work } from "#shared/review.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { liveQuery, queryClient } from "#web/live/queries.ts";

/** git sends no notice of a commit or an edit, so code that is on screen is asked for again and again. */
const WATCH_EVERY = 1000;

export function reviewDataQuery(issue: IssueRef) {
  const query = liveQuery("issue", "GET /projects/:project/issues/:id/review", { params: issue });
  return queryOptions({ ...query, staleTime: 5000, refetchOnWindowFocus: true });
}

export const readReviewData = (issue: IssueRef) => queryClient.fetchQuery({ ...reviewDataQuery(issue), staleTime: 0 });

/** An issue's code, as git has it now. */
export const readCode = async (issue: IssueRef): Promise<Work> => (await readReviewData(issue)).work;

export function useReviewData(issue: IssueRef, enabled: boolean, watch?: "watch") {
  return useQuery({ ...reviewDataQuery(issue), enabled, refetchInterval: watch && WATCH_EVERY });
}
