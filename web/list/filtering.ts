import { useMemo } from "react";
import type { ProjectInfo } from "#shared/protocol.ts";
import { useItemsByProject, useSelectedProjects } from "#web/live/hooks.ts";
import { type IssueRow, useLive } from "#web/live/store.ts";
import { setParams, useParam, useParams } from "#web/live/url.ts";
import { FACETS, type Facet, FILTERS } from "./facets.tsx";
import { type Search, useSearch } from "./search.ts";
import { SORT_IDS, type SortId, sortAll } from "./sorting.ts";

/** The issues that the URL asks for: its projects, filters, search and sort. */
export interface Filtered {
  projects: ProjectInfo[];
  /** Every issue of the projects, sorted. */
  all: IssueRow[];
  rows: IssueRow[];
  search: Search;
  /** Whether a filter or search is set. */
  narrowed: boolean;
}

export function useSort(): SortId {
  const param = useParam("sort");
  return SORT_IDS.find((id) => id === param) ?? "priority";
}

export function clearFilters(): void {
  setParams(Object.fromEntries([...FILTERS, "q"].map((name) => [name, null])));
}

/** `only` takes the place of the URL's projects. */
export function useFiltered(only?: ProjectInfo[]): Filtered {
  const selected = useSelectedProjects();
  const projects = only ?? selected;
  const unsorted = useItemsByProject("rows", projects);
  const sort = useSort();
  const filters = useParams(FILTERS);
  const search = useSearch(useParam("q"), projects);
  const { matches, order } = search;
  const narrowed = Boolean(search.tdq) || search.words.length > 0 || FILTERS.some((id) => filters[id].length > 0);

  const all = useMemo(() => sortAll(unsorted, sort), [unsorted, sort]);
  const rows = useMemo(() => {
    if (!narrowed) return all;
    const state = useLive.getState();
    const active = FILTERS.filter((id) => filters[id].length > 0);
    const passes = (row: IssueRow) =>
      active.every((id) => (FACETS[id] as Facet).valuesOf(row, state).some((value) => filters[id].includes(value)));
    const passing = all.filter((row) => matches(row) && passes(row));
    return order ? passing.sort((a, b) => (order.get(a.key) ?? 0) - (order.get(b.key) ?? 0)) : passing;
  }, [all, narrowed, filters, matches, order]);

  return { projects, all, rows, search, narrowed };
}
