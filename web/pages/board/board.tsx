import { DndContext, DragOverlay } from "@dnd-kit/core";
import clsx from "clsx";
import { useMemo, useState } from "react";
import { useShallow } from "zustand/shallow";
import { openIssue } from "#web/issue/open-issue.tsx";
import type { FacetId } from "#web/list/facets.tsx";
import type { Filtered } from "#web/list/filtering.ts";
import { useStayInPlace } from "#web/list/stay-in-place.ts";
import { Triage } from "#web/list/triage/triage.tsx";
import { useLive } from "#web/live/store.ts";
import { getParam, useParams } from "#web/live/url.ts";
import { useAiming, useHeld } from "#web/ui/hold-still.ts";
import type { BoardState } from "./board-state.ts";
import { ColumnHeaders } from "./column-headers.tsx";
import { DragSource } from "./drag-source.tsx";
import { cellName, type Drag, type Drop, planDrop } from "./drops.ts";
import { COLUMN_HEADER } from "./geometry.ts";
import { LaneView } from "./lane.tsx";
import { type Grid, type LaneFacet, sameCell, toBacklog, toGrid } from "./lanes.ts";
import { LiftedCard } from "./lifted-card.tsx";
import { useBoardCursor } from "./use-board-cursor.ts";
import { useCardActions } from "./use-card-actions.ts";
import type { Cards } from "./use-card-order.ts";
import { useDrag } from "./use-drag.ts";
import { useDropResult } from "./use-drop-result.ts";
import type { Pins } from "./use-saved-board.ts";
import { useTouchedCards } from "./use-touched-cards.ts";
import { useViewport } from "./use-viewport.ts";

const USUAL_HEIGHTS = { card: 110, row: 37 };

const silent = () => undefined;
/** dnd-kit does not know the cells, so the board speaks for itself. */
const ACCESSIBILITY = {
  announcements: { onDragStart: silent, onDragOver: silent, onDragEnd: silent, onDragCancel: silent },
  restoreFocus: false,
};

function describe(grid: Grid, { row, over }: Drag, drop: Drop | undefined): string {
  if (!over) return `${row.id} is outside the board.`;
  return drop ? `${cellName(grid, over)}: ${drop.text}` : `Holding ${row.id} in ${cellName(grid, over)}.`;
}

/** Cards hold still under a pointer that is aiming at one, except for the user's own changes. */
function useSteady(cards: Cards, aiming: boolean, ownChanges: unknown[]): Cards {
  const [shown, setShown] = useState(ownChanges);
  const fresh = ownChanges.some((change, index) => change !== shown[index]);
  if (fresh) setShown(ownChanges);
  return useHeld(cards, aiming && !fresh);
}

interface BoardProps {
  cards: Cards;
  filtered: Filtered;
  facet: LaneFacet | undefined;
  backlog: boolean;
  /** On a saved board: the means to change its order, and the changes that are under way. */
  pins: Pins | undefined;
  reorders: unknown[];
}

export function Board({ cards, filtered, facet, backlog, pins, reorders }: BoardProps) {
  const { narrowed, projects, search } = filtered;
  const { toggled, expanded } = useParams(["toggled", "expanded"]);
  const [dragging, setDragging] = useState(false);
  const [touched, touch] = useTouchedCards();
  const [aiming, aimHandlers] = useAiming();
  const overlays = useLive((state) => state.overlays);
  const inPlace = useStayInPlace(cards.rows, (row) => row);
  const placed = useMemo(() => ({ ...cards, rows: inPlace.items }), [cards, inPlace.items]);
  const { rows, pinned } = useHeld(useSteady(placed, aiming, [overlays, reorders]), dragging);
  const grid = useMemo(
    () => (backlog ? toBacklog(rows) : toGrid(rows, { facet, toggled, expanded, narrowed, touched })),
    [rows, backlog, facet, toggled, expanded, narrowed, touched],
  );

  const viewport = useViewport(grid, backlog ? USUAL_HEIGHTS.row : USUAL_HEIGHTS.card);
  const cursor = useBoardCursor(grid, viewport, inPlace);
  const dropResult = useDropResult(cursor);
  const { drag, context, follow } = useDrag({
    grid,
    viewport,
    ordered: pins !== undefined,
    onStart({ from }) {
      setDragging(true);
      cursor.moveTo(from);
    },
    onEnd(ended) {
      setDragging(false);
      touch([ended.row.key]);
      // Or the same keys again, meant for the next card, would move this one on.
      if (ended.byKeyboard && ended.over && !sameCell(ended.from, ended.over)) cursor.stay();
      if (getParam("issue")) openIssue(ended.row, { replace: true });
      void dropResult.carryOut(ended.row, planDrop(grid, ended, pins), ended.byKeyboard);
    },
  });

  const actions = useCardActions({ grid, cursor, dropResult, pins });
  const shown = useMemo(() => cursor.cards.map(({ row }) => row), [cursor.cards]);

  const oneProject = projects.length === 1;
  // The search makes a new list of the same words whenever it asks again.
  const words = useShallow(() => search.words)(undefined);
  const { measure } = viewport;
  const options = useMemo(() => {
    const implied = [facet, oneProject && "project"].filter((id): id is FacetId => Boolean(id));
    return { backlog, words, implied, actions, measure };
  }, [facet, oneProject, backlog, words, actions, measure]);
  const drop = drag && planDrop(grid, drag, pins);
  const board: BoardState = { grid, viewport, cursor, dropResult, drag, drop, options, pinned };
  const { boxes, from, to } = viewport;
  const last = boxes.at(-1);

  return (
    <DndContext {...context} accessibility={ACCESSIBILITY}>
      <div
        ref={viewport.scroller}
        className="@container min-h-0 grow overflow-auto [overflow-anchor:none]"
        onScroll={() => {
          viewport.onScroll();
          follow();
        }}
        {...aimHandlers}
      >
        <div
          className={clsx(
            "flex min-h-full flex-col [--column:12.5rem] @max-[62.5rem]:[--column:15.5rem]",
            drag && "pointer-events-none",
          )}
          style={{
            minWidth: backlog ? undefined : `calc(${grid.columns.length} * var(--column))`,
            height: COLUMN_HEADER + (last ? last.top + last.height : 0),
          }}
        >
          <ColumnHeaders grid={grid} row={drag?.row} detail={drag?.detail} backlog={backlog} />
          <DragSource>
            {boxes.map((box, lane) => {
              // The current card stays drawn, as it holds the focus and the finger.
              const wanted = (box.top < to && box.top + box.height > from) || lane === cursor.current?.lane;
              return wanted && <LaneView key={grid.lanes[lane]?.value} board={board} lane={lane} />;
            })}
          </DragSource>
        </div>
      </div>
      <Triage
        rows={shown}
        all={rows}
        current={cursor.issue}
        onAct={() => {
          touch([cursor.issue ?? ""]);
          cursor.stay();
        }}
      />
      <DragOverlay dropAnimation={null} className="pointer-events-none">
        {drag && !drag.byKeyboard && <LiftedCard options={options} row={drag.row} drop={drop} />}
      </DragOverlay>
      <p aria-live="assertive" data-announcer className="sr-only">
        {drag ? describe(grid, drag, drop) : dropResult.said}
      </p>
    </DndContext>
  );
}
