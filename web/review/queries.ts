import { queryOptions, useQuery } from "@tanstack/react-query";
import type { CodeVersion } from "#shared/review.ts";
import { reviewDataQuery, useReviewData } from "#web/issue/review-data.ts";
import { get } from "#web/live/client.ts";
import { useProject } from "#web/live/hooks.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { detailQuery, queryClient } from "#web/live/queries.ts";

/** A version never changes, so neither does its diff. With `since`, it is what was done between the two. */
export function diffQuery(issue: IssueRef, version: CodeVersion, since?: CodeVersion) {
  const input = { params: issue, query: since === undefined ? { version } : { version, since } };
  const queryFn = () =>
    version || since ? get("GET /projects/:project/issues/:id/diff", input) : { files: [], notes: [] };
  return queryOptions({ queryKey: ["diff", issue.project, version, since], queryFn, gcTime: 60_000 });
}

export function prefetchItem(issue: IssueRef): void {
  void queryClient.prefetchQuery(detailQuery(issue));
  void queryClient.prefetchQuery(reviewDataQuery(issue));
}

/** All that an item's screen needs. Being observed, it stays fresh. */
export function useItem(issue: IssueRef | undefined, watch?: "watch") {
  const ref = issue ?? { project: "", id: "" };
  useProject(ref.project);
  const detail = useQuery({ ...detailQuery(ref), enabled: Boolean(issue) });
  const reviewData = useReviewData(ref, Boolean(issue), watch);
  const diff = useQuery({ ...diffQuery(ref, reviewData.data?.work.version ?? ""), enabled: Boolean(reviewData.data) });
  return { detail, reviewData, diff };
}

/** Keeps the item that will probably be opened next loaded. */
export function usePreloaded(issue: IssueRef | undefined): void {
  useItem(issue);
}
