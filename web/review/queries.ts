import { useQuery } from "@tanstack/react-query";
import { NO_WORK, type Work, wholeVersion } from "#shared/review.ts";
import { diffQuery } from "#web/issue/code-queries.ts";
import { reviewDataQuery, useReviewData } from "#web/issue/review-data.ts";
import { useProject } from "#web/live/hooks.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { detailQuery, queryClient } from "#web/live/queries.ts";
import { useStored } from "#web/live/stored.ts";
import { type Scope, usualScope } from "./scopes.ts";

export const useWholeDiff = (issue: IssueRef, work: Work) => useQuery(diffQuery(issue, wholeVersion(work)));

export function useScopeQuery(issue: IssueRef, { version, since }: Scope) {
  const [whitespace] = useStored("diff:whitespace");
  return diffQuery(issue, version, { since, ignoresWhitespace: whitespace === "ignore" });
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
  const work = reviewData.data?.work ?? NO_WORK;
  const whole = useWholeDiff(ref, work);
  const first = useQuery(useScopeQuery(ref, usualScope(work, detail.data?.issue.status === "in_review")));
  return { detail, reviewData, isCodePending: whole.isPending || first.isPending };
}

/** Keeps the item that will probably be opened next loaded. */
export function usePreloaded(issue: IssueRef | undefined): void {
  useItem(issue);
}
