import { Columns3, ListOrdered, SearchX, SquareKanban } from "lucide-react";
import { useEffect, useMemo, useRef } from "react";
import { clearFilters, type Filtered, useFiltered } from "#web/list/filtering.ts";
import type { SavedBoard } from "#web/list/saved-board/saved-board.ts";
import { SearchBox, SearchNotes } from "#web/list/search-box.tsx";
import { ListActions } from "#web/list/triage/triage.tsx";
import { FilterChips, FilterPicker, GroupPicker, SortPicker } from "#web/list/view-controls.tsx";
import { useIsLoading, useProject, useProjectItems } from "#web/live/hooks.ts";
import { refOf } from "#web/live/issue-ref.ts";
import { setParams, useParam, useParams } from "#web/live/url.ts";
import { Button } from "#web/ui/button.tsx";
import { PageHeader } from "#web/ui/layout.tsx";
import { Empty, Failure } from "#web/ui/notice.tsx";
import { Board } from "./board.tsx";
import { BoardPicker } from "./board-picker.tsx";
import { LANE_FACETS } from "./lanes.ts";
import { useCardOrder } from "./use-card-order.ts";
import { useSavedBoard } from "./use-saved-board.ts";

/** The saved board that the URL names. Choosing other projects in the sidebar leaves it. */
function useChosenBoard(): { key: string; board: SavedBoard | undefined } {
  const key = useParam("board");
  const { project, id } = refOf(key);
  const { project: chosen } = useParams(["project"]);
  const before = useRef({ key, chosen });
  useEffect(() => {
    const onlyProjectsChanged = before.current.key === key && before.current.chosen !== chosen;
    before.current = { key, chosen };
    const excluded = chosen.length > 0 && !chosen.includes(project);
    if (key && onlyProjectsChanged && excluded) setParams({ board: null }, { replace: true });
  }, [key, project, chosen]);
  return { key, board: useProjectItems("boards", project).get(id) };
}

function ViewSwitch({ backlog }: { backlog: boolean }) {
  return (
    <>
      <Button variant="quiet" icon={Columns3} aria-pressed={!backlog} onClick={() => setParams({ view: null })}>
        Columns
      </Button>
      <Button variant="quiet" icon={ListOrdered} aria-pressed={backlog} onClick={() => setParams({ view: "backlog" })}>
        Backlog
      </Button>
    </>
  );
}

function NoCards({ filtered: { search, narrowed }, board }: { filtered: Filtered; board: SavedBoard | undefined }) {
  if (search.errors.length > 0) return null;
  return narrowed ? (
    <Empty icon={SearchX} title="No issue matches">
      <Button onClick={clearFilters}>Clear the search and filters</Button>
    </Empty>
  ) : (
    <Empty icon={SquareKanban} title="Nothing on this board">
      {board?.query ? (
        <p>
          Issues appear here when they match <code>{board.query}</code>.
        </p>
      ) : (
        <p>Issues appear here as soon as an agent runs td create.</p>
      )}
    </Empty>
  );
}

export function BoardPage() {
  const { key, board } = useChosenBoard();
  const project = useProject(board?.project ?? "");
  const filtered = useFiltered(useMemo(() => project && [project], [project]));
  const saved = useSavedBoard(board);
  const backlog = useParam("view") === "backlog" && board !== undefined;
  const cards = useCardOrder(filtered, saved.order, backlog);
  const loading = useIsLoading(filtered.projects);

  const lanes = useParam("lanes");
  const facet = backlog ? undefined : LANE_FACETS.find((id) => id === lanes);

  function body() {
    if (saved.error && !saved.order) return null;
    const unread = key !== "" && !saved.order;
    if (!unread && cards.rows.length > 0) {
      const view = { cards, filtered, facet, backlog, pins: saved.pins, reorders: saved.pending };
      return <Board key={`${key} ${backlog} ${facet}`} {...view} />;
    }
    if (loading || filtered.search.pending || (board && unread)) return <p className="m-auto text-muted">Loading…</p>;
    if (filtered.projects.every(({ state }) => state !== "live")) return null;
    return unread ? (
      <Empty icon={SearchX} title="This board does not exist any more">
        <Button onClick={() => setParams({ board: null })}>Show all issues</Button>
      </Empty>
    ) : (
      <NoCards filtered={filtered} board={board} />
    );
  }

  return (
    <>
      <PageHeader title="Board">
        <BoardPicker board={board} />
        <SearchBox />
        <div className="ml-auto flex flex-wrap items-center gap-0.5">
          <FilterChips />
          <FilterPicker rows={filtered.all} />
          {!backlog && (
            <GroupPicker
              label="Lanes"
              choices={LANE_FACETS}
              current={facet}
              onPick={(choice) =>
                setParams({ lanes: choice === "none" ? null : choice, toggled: null, expanded: null })
              }
            />
          )}
          {board ? <ViewSwitch backlog={backlog} /> : <SortPicker search={filtered.search} />}
          <ListActions />
        </div>
      </PageHeader>
      <SearchNotes search={saved.incomplete ? { ...filtered.search, incomplete: true } : filtered.search} />
      <Failure error={saved.error} className="rounded-none" />
      {body()}
    </>
  );
}
