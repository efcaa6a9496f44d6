import clsx from "clsx";
import { ChevronDown, ChevronRight } from "lucide-react";
import { memo } from "react";
import { FACETS } from "#web/list/facets.tsx";
import { toggleParam, useParams } from "#web/live/url.ts";
import { Button } from "#web/ui/button.tsx";
import type { BoardState } from "./board-state.ts";
import { CellView, cellProps } from "./cell.tsx";
import { COLUMN_HEADER, LANE_HEADER } from "./geometry.ts";
import { type Lane, type LaneFacet, laneName } from "./lanes.ts";

interface LaneHeaderProps {
  facet: LaneFacet;
  lane: Lane;
  targeted: boolean;
}

const LaneHeader = memo(function LaneHeader({ facet, lane, targeted }: LaneHeaderProps) {
  const Chevron = lane.collapsed ? ChevronRight : ChevronDown;
  const expanded = useParams(["expanded"]).expanded.includes(laneName(lane.value));
  return (
    <div
      className={clsx("sticky z-2 flex", targeted ? "bg-accent-soft" : "bg-surface")}
      style={{ top: COLUMN_HEADER, height: LANE_HEADER }}
    >
      <div className="sticky left-0 flex max-w-[100cqw] items-center px-1.5">
        <h3 className="min-w-0">
          <button
            type="button"
            aria-expanded={!lane.collapsed}
            className="flex h-7 max-w-full items-center gap-2 rounded-md px-1.5 font-medium hover:bg-hover"
            onClick={() => toggleParam("toggled", lane.toggle)}
          >
            <Chevron className="text-muted" />
            {FACETS[facet].iconOf(lane.value)}
            <span className="truncate">{lane.name}</span>{" "}
            <span className="shrink-0 tabular-nums font-normal text-muted">{lane.count}</span>
          </button>
        </h3>
        {expanded && !lane.collapsed && (
          <Button variant="quiet" className="text-xs" onClick={() => toggleParam("expanded", laneName(lane.value))}>
            Show fewer
          </Button>
        )}
      </div>
    </div>
  );
});

export function LaneView({ board, lane }: { board: BoardState; lane: number }) {
  const { grid, viewport, drag } = board;
  const { backlog } = board.options;
  const model = grid.lanes[lane];
  const { top, height } = viewport.boxes[lane] ?? {};
  const isLast = lane === grid.lanes.length - 1 && !model?.collapsed;
  return (
    <div className="absolute inset-x-0 flex flex-col" style={isLast ? { top, bottom: 0 } : { top, height }}>
      {grid.facet && model && (
        <LaneHeader facet={grid.facet} lane={model} targeted={model.collapsed && drag?.over?.lane === lane} />
      )}
      <div className={clsx("flex grow", !backlog && !grid.facet && "py-1.5", isLast && !backlog && "pb-1.5")}>
        {model?.cells.map((cell, column) => (
          <CellView key={grid.columns[column]?.status} {...cellProps(board, model, cell, { lane, column })} />
        ))}
      </div>
    </div>
  );
}
