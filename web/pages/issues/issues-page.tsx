import { ListTodo, SearchX } from "lucide-react";
import { GROUPINGS } from "#web/list/facets.tsx";
import { clearFilters, type Filtered, useFiltered } from "#web/list/filtering.ts";
import { SearchBox, SearchNotes } from "#web/list/search-box.tsx";
import { ListActions } from "#web/list/triage/triage.tsx";
import { FilterChips, FilterPicker, GroupPicker, SortPicker } from "#web/list/view-controls.tsx";
import { useIsLoading } from "#web/live/hooks.ts";
import { setParams, useParam } from "#web/live/url.ts";
import { Button } from "#web/ui/button.tsx";
import { PageHeader } from "#web/ui/layout.tsx";
import { Empty } from "#web/ui/notice.tsx";
import { IssueList } from "./issue-list.tsx";

function NoIssues({ filtered: { projects, search, narrowed } }: { filtered: Filtered }) {
  const loading = useIsLoading(projects);
  if (loading || search.pending) return <p className="m-auto text-muted">{loading ? "Loading…" : "Searching…"}</p>;
  if (search.errors.length > 0 || projects.every(({ state }) => state !== "live")) return null;
  return narrowed ? (
    <Empty icon={SearchX} title="No issue matches">
      <Button onClick={clearFilters}>Clear the search and filters</Button>
    </Empty>
  ) : (
    <Empty icon={ListTodo} title="No issues yet">
      <p>Issues appear here as soon as an agent runs td create. Press c to create one yourself.</p>
    </Empty>
  );
}

export function IssuesPage() {
  const filtered = useFiltered();
  const groupParam = useParam("group");
  const grouping = groupParam === "none" ? undefined : (GROUPINGS.find((id) => id === groupParam) ?? "status");

  return (
    <>
      <PageHeader title="Issues">
        <SearchBox />
        <div className="ml-auto flex flex-wrap items-center gap-0.5">
          <FilterChips />
          <FilterPicker rows={filtered.all} />
          <GroupPicker
            label="Group"
            choices={GROUPINGS}
            current={grouping}
            onPick={(group) => setParams({ group: group === "status" ? null : group, toggled: null })}
          />
          <SortPicker search={filtered.search} />
          <ListActions />
        </div>
      </PageHeader>
      <SearchNotes search={filtered.search} />
      {filtered.rows.length > 0 ? (
        <IssueList filtered={filtered} grouping={grouping} />
      ) : (
        <NoIssues filtered={filtered} />
      )}
    </>
  );
}
