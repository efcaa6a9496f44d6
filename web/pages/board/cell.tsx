import clsx from "clsx";
import { memo } from "react";
import { shallow } from "zustand/shallow";
import { toggleParam } from "#web/live/url.ts";
import { Button } from "#web/ui/button.tsx";
import { BoardCard } from "./board-card.tsx";
import type { BoardState } from "./board-state.ts";
import { cellName, columnOffer } from "./drops.ts";
import { cardsWithin } from "./geometry.ts";
import { type Cell, type Lane, laneName, sameCell } from "./lanes.ts";
import { LiftedCard } from "./lifted-card.tsx";

/** Only as much of the board as a cell shows, so that most cells can sit out a scroll or a drag. */
export function cellProps(board: BoardState, lane: Lane, cell: Cell, here: { lane: number; column: number }) {
  const { grid, viewport, cursor, dropResult, drag, drop, options, pinned } = board;
  const edges = viewport.boxes[here.lane]?.edges[here.column] ?? [];
  const offsetOf = (index: number) => (edges[index] ?? 0) - (edges[0] ?? 0);
  const current = cursor.current && sameCell(cursor.current, here) ? [cursor.current.index] : [];
  const drawn = [...new Set([...cardsWithin(edges, viewport.from, viewport.to), ...current])].sort((a, b) => a - b);
  const over = drag?.over && sameCell(drag.over, here) ? drag.over : undefined;
  const home = drag && sameCell(drag.from, here) ? drag.from : undefined;
  return {
    options,
    lane,
    cell,
    pinned,
    drawn,
    name: cellName(grid, here),
    tops: drawn.map(offsetOf),
    moreAt: cell.more > 0 && !lane.collapsed ? offsetOf(cell.rows.length) : undefined,
    current: current[0],
    lifted: home?.index,
    refusal: dropResult.refusal,
    dimmed: drag && columnOffer(drag, grid.columns[here.column]?.status ?? "")?.allowed === false,
    targeted: over && !home && drop?.allowed,
    gapAt: over && home && drop && offsetOf(over.index),
    carried: drag?.byKeyboard && over && !home ? { row: drag.row, drop } : undefined,
  };
}

type CellProps = ReturnType<typeof cellProps>;

const sameProps = (a: CellProps, b: CellProps) =>
  (Object.keys(a) as Array<keyof CellProps>).every((name) => shallow(a[name], b[name]));

export const CellView = memo(function CellView(props: CellProps) {
  const { options, lane, cell, pinned, drawn, tops, moreAt, refusal, gapAt, carried } = props;
  return (
    <div className={clsx("relative w-0 grow", !options.backlog && "px-0.75 first:pl-1.5 last:pr-1.5")}>
      <div
        className={clsx(
          "relative h-full",
          !options.backlog && "rounded-lg bg-canvas",
          props.dimmed && "opacity-35",
          props.targeted && "bg-accent-soft! outline-2 outline-accent -outline-offset-1",
        )}
      >
        <ul aria-label={props.name} className="h-full">
          {drawn.map((index, place) => {
            const row = cell.rows[index];
            return (
              row && (
                <BoardCard
                  key={row.key}
                  options={options}
                  row={row}
                  lane={lane.value}
                  index={index}
                  count={cell.rows.length}
                  top={tops[place] ?? 0}
                  current={index === props.current}
                  lifted={index === props.lifted}
                  pinned={pinned.has(row.id)}
                  refusal={refusal?.row.key === row.key ? refusal.message : undefined}
                />
              )
            );
          })}
        </ul>
        {moreAt !== undefined && (
          <Button
            variant="quiet"
            className="absolute inset-x-1.5 mt-1 text-xs"
            style={{ top: moreAt }}
            onClick={() => toggleParam("expanded", laneName(lane.value))}
          >
            Show {cell.more.toLocaleString("en")} more
          </Button>
        )}
        {gapAt !== undefined && (
          <div className="absolute inset-x-1 z-1 mt-0.5 h-0.5 rounded-full bg-accent" style={{ top: gapAt }} />
        )}
      </div>
      {carried && (
        <div className="absolute inset-x-1.5 top-6 z-3">
          <LiftedCard options={options} {...carried} />
        </div>
      )}
    </div>
  );
}, sameProps);
