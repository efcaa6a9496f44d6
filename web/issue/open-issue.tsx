import type { ComponentProps } from "react";
import { useRow } from "#web/live/hooks.ts";
import { issueHref } from "#web/live/issue-href.ts";
import { type IssueRef, keyOf, refOf } from "#web/live/issue-ref.ts";
import { detailQuery, queryClient } from "#web/live/queries.ts";
import { getParam, pageHref, setParams, useParam } from "#web/live/url.ts";
import { followOnClick } from "#web/ui/links.ts";
import { StatusIcon } from "./icons.tsx";

/** The inbox's screen for one issue: its handoff beside its code. */
export const reviewHref = (issue: IssueRef) => pageHref("/inbox", { item: keyOf(issue) });

export function openIssue(issue: IssueRef, options?: { replace: boolean }): void {
  if (getParam("issue") !== keyOf(issue)) setParams({ issue: keyOf(issue) }, options);
}

export const closeIssue = () => setParams({ issue: null });

export function useOpenIssue(): IssueRef | undefined {
  const key = useParam("issue");
  return key ? refOf(key) : undefined;
}

export const prefetchIssue = (issue: IssueRef) => void queryClient.prefetchQuery(detailQuery(issue));

export function IssueLink({ issue, onClick, ...rest }: ComponentProps<"a"> & { issue: IssueRef }) {
  return (
    <a
      href={issueHref(issue)}
      onPointerEnter={() => prefetchIssue(issue)}
      onClick={(event) => {
        onClick?.(event);
        followOnClick(event, () => openIssue(issue));
      }}
      {...rest}
    />
  );
}

/** Status, id and title on one line, leading to the issue. */
export function IssueLine({ issue }: { issue: IssueRef }) {
  const row = useRow(issue);
  return (
    <IssueLink issue={issue} className="flex min-h-7 min-w-0 grow items-center gap-2 rounded-md px-1.5 hover:bg-hover">
      <StatusIcon status={row?.status ?? ""} named />
      <span className="shrink-0 font-mono text-muted text-xs">{issue.id}</span>
      <span className={row ? "truncate" : "text-muted"}>{row?.title ?? "Deleted or missing"}</span>
    </IssueLink>
  );
}
