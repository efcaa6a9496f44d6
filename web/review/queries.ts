import { queryOptions, useQuery } from "@tanstack/react-query";
import type { Commit, ReviewData } from "#shared/review.ts";
import { FROM_GIT, reviewDataQuery, useReviewData } from "#web/issue/review-data.ts";
import { get } from "#web/live/client.ts";
import { useProject } from "#web/live/hooks.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { detailQuery, liveQuery, queryClient } from "#web/live/queries.ts";

export function uncommittedQuery(issue: IssueRef) {
  const query = liveQuery("issue", "GET /projects/:project/issues/:id/uncommitted", { params: issue });
  return queryOptions({ ...query, ...FROM_GIT });
}

/** Commits never change, so neither does their diff. */
export function diffQuery(project: string, commits: Commit[]) {
  const input = { params: { project }, query: { commits: commits.map(({ sha }) => sha).join() } };
  const queryFn = () => (commits.length > 0 ? get("GET /projects/:project/diff", input) : { files: [], notes: [] });
  return queryOptions({ queryKey: ["diff", project, input.query.commits], queryFn, gcTime: 60_000 });
}

export const ownCommits = (reviewData: ReviewData | undefined) =>
  reviewData?.work.commits.filter(({ own }) => own) ?? [];

export function prefetchItem(issue: IssueRef): void {
  void queryClient.prefetchQuery(detailQuery(issue));
  void queryClient.prefetchQuery(reviewDataQuery(issue));
}

/** All that an item's screen needs. Being observed, it stays fresh. */
export function useItem(issue: IssueRef | undefined) {
  const ref = issue ?? { project: "", id: "" };
  useProject(ref.project);
  const detail = useQuery({ ...detailQuery(ref), enabled: Boolean(issue) });
  const reviewData = useReviewData(ref, Boolean(issue));
  const diff = useQuery({ ...diffQuery(ref.project, ownCommits(reviewData.data)), enabled: Boolean(reviewData.data) });
  return { detail, reviewData, diff };
}

/** Keeps the item that will probably be opened next loaded. */
export function usePreloaded(issue: IssueRef | undefined): void {
  useItem(issue);
}
