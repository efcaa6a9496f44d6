import { ChevronDown, ChevronRight } from "lucide-react";
import { useMemo } from "react";
import { flushSync } from "react-dom";
import { openIssue } from "#web/issue/open-issue.tsx";
import { ROW_HEIGHT, Row } from "#web/issue/row.tsx";
import { openKey, selectionKeys, stepKeys, useCursor } from "#web/list/cursor.ts";
import { useCursorList } from "#web/list/cursor-list.ts";
import { FACETS, type FacetId } from "#web/list/facets.tsx";
import type { Filtered } from "#web/list/filtering.ts";
import { useStayInPlace } from "#web/list/stay-in-place.ts";
import { Selectable, Triage } from "#web/list/triage/triage.tsx";
import { toggleParam, useParam, useParams } from "#web/live/url.ts";
import { useAiming, useHeld } from "#web/ui/hold-still.ts";
import { useShortcuts } from "#web/ui/shortcuts.ts";
import { VirtualList } from "#web/ui/virtual-list.tsx";
import { isRowItem, type ListGroup, type ListItem, toGroups, toggleName, toItems } from "./list-items.ts";

function GroupLabel({ grouping, group }: { grouping: FacetId; group: ListGroup }) {
  return (
    <>
      {FACETS[grouping].iconOf(group.value)}
      <span className="truncate">{group.name}</span>{" "}
      <span className="shrink-0 tabular-nums font-normal text-muted">{group.rows.length}</span>
    </>
  );
}

export function IssueList({ filtered, grouping }: { filtered: Filtered; grouping: FacetId | undefined }) {
  const { search, narrowed } = filtered;
  const { toggled } = useParams(["toggled"]);
  // A row must not slide away from under a pointer that is about to press it.
  const [aiming, aimHandlers] = useAiming();
  const rows = useHeld(filtered.rows, aiming);

  const { groups, items: sorted } = useMemo(() => {
    if (!grouping) return { groups: [], items: rows.map((row): ListItem => ({ key: row.key, row })) };
    const groups = toGroups(rows, grouping, toggled, narrowed);
    return { groups, items: toItems(groups, grouping) };
  }, [rows, grouping, toggled, narrowed]);
  const { items, stay, leave } = useStayInPlace(sorted, (row, key) => ({ key, row }));
  const rowItems = useMemo(() => items.filter(isRowItem), [items]);
  const listed = useMemo(() => rowItems.map(({ row }) => row), [rowItems]);

  const cursor = useCursor(rowItems, { issueOf: ({ row }) => row.key, open: useParam("issue"), onMove: leave });
  const { current } = cursor;
  const { list, step, listProps } = useCursorList(cursor, items, isRowItem);
  useShortcuts("List", [
    ...stepKeys("issue", step),
    ...selectionKeys(step),
    openKey("Open the issue", () => current && openIssue(current.row)),
  ]);

  const toggle = (group: ListGroup) => toggleParam("toggled", toggleName(group, narrowed));
  function jumpTo(group: ListGroup): void {
    const index = items.findIndex((item) => !item.row && item.group === group);
    if (group.collapsed) flushSync(() => toggle(group));
    list.current?.scrollTo(index, "start");
  }

  return (
    <>
      {grouping && (
        <nav
          aria-label="Jump to a group"
          className="flex max-h-17 shrink-0 flex-wrap gap-x-1 overflow-y-auto border-b px-2 py-1"
        >
          {groups.slice(0, 100).map((group) => (
            <button
              key={group.value}
              type="button"
              className="flex h-7 max-w-56 items-center gap-1.5 rounded-md px-2 text-xs hover:bg-hover"
              onClick={() => jumpTo(group)}
            >
              <GroupLabel grouping={grouping} group={group} />
            </button>
          ))}
        </nav>
      )}
      <div className="@container flex min-h-0 grow flex-col" {...aimHandlers}>
        <VirtualList {...listProps} label="Issues" itemHeight={ROW_HEIGHT}>
          {(item) =>
            item.row ? (
              <Selectable issue={item.row}>
                <Row
                  row={item.row}
                  current={item === current}
                  words={search.words}
                  hit={search.hits.get(item.row.key)}
                />
              </Selectable>
            ) : (
              <h2>
                <button
                  type="button"
                  aria-expanded={!item.group.collapsed}
                  className="flex w-full items-center gap-2 border-b bg-subtle pr-4 pl-2 font-medium"
                  style={{ height: ROW_HEIGHT }}
                  onClick={() => toggle(item.group)}
                >
                  {item.group.collapsed ? (
                    <ChevronRight className="text-muted" />
                  ) : (
                    <ChevronDown className="text-muted" />
                  )}
                  {grouping && <GroupLabel grouping={grouping} group={item.group} />}
                </button>
              </h2>
            )
          }
        </VirtualList>
      </div>
      <Triage rows={listed} current={cursor.issue} onAct={() => current && stay(current.row, current.key)} />
    </>
  );
}
