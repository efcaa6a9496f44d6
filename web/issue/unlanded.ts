import { useQueries } from "@tanstack/react-query";
import { useEffect } from "react";
import { create } from "zustand";
import { useShallow } from "zustand/react/shallow";
import { UNLANDED_DAYS, type Unlanded } from "#shared/review.ts";
import { cached } from "#web/live/cached.ts";
import { itemsOf } from "#web/live/hooks.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import type { Items } from "#web/live/mirror.ts";
import { get } from "#web/live/request.ts";
import { useLive } from "#web/live/store.ts";

/** Approved work that is not merged, by project. */
export const useUnlanded = create<Record<string, Unlanded[]>>(() => ({}));

/** git sends no notice of a merge. */
const CHECK_EVERY = 5000;

const lastClosed = cached((rows: Items<"rows">) =>
  [...rows.values()].reduce((last, { closed }) => Math.max(last, closed ?? 0), 0),
);

/** Keeps `useUnlanded` up to date, for the projects in which something was closed lately. */
export function UnlandedWatch(): null {
  const projects = useLive((state) => state.projects).filter(({ indexed }) => indexed);
  const closed = useLive(useShallow((state) => projects.map(({ id }) => lastClosed(itemsOf(state, "rows", id)))));
  const lists = useQueries({
    queries: projects.map(({ id: project }, index) => ({
      queryKey: ["unlanded", project, closed[index]],
      queryFn: () => get("GET /projects/:project/unlanded", { params: { project } }),
      enabled: (closed[index] ?? 0) > Date.now() - UNLANDED_DAYS * 24 * 3_600_000,
      refetchInterval: CHECK_EVERY,
      refetchOnWindowFocus: "always" as const,
      gcTime: 0,
    })),
  });
  useEffect(() => {
    for (const [index, { id }] of projects.entries()) {
      const { data, isEnabled } = lists[index] ?? {};
      const list = isEnabled ? data : NONE;
      if (list && list !== useUnlanded.getState()[id]) useUnlanded.setState({ [id]: list });
    }
  });
  return null;
}

const NONE: Unlanded[] = [];

/** What this issue depends on that is approved, and not merged. */
export const useUnlandedDependencies = ({ project, id }: IssueRef) =>
  useUnlanded(useShallow((all) => all[project]?.filter(({ dependents }) => dependents.includes(id)) ?? NONE));
