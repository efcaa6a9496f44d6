import clsx from "clsx";
import { ChevronDown, ChevronRight } from "lucide-react";
import { memo } from "react";
import { FACETS } from "#web/issue/facets.tsx";
import { toggleParam, useParams } from "#web/live/url.ts";
import { Button } from "#web/ui/button.tsx";
import { BoardCard } from "./board-card.tsx";
import { cellName, columnOffer } from "./drops.ts";
import { COLUMN_HEADER, cardsWithin, LANE_HEADER } from "./geometry.ts";
import { type Lane, type LaneFacet, laneName, sameCell } from "./lanes.ts";
import { LiftedCard } from "./lifted-card.tsx";
import type { Scene } from "./scene.ts";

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
            <span className="shrink-0 font-normal text-muted tabular-nums">{lane.count}</span>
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

function CellView({ scene, lane, column }: { scene: Scene; lane: number; column: number }) {
  const { grid, viewport, cursor, outcome, drag, drop, backlog, actions, pinned, words, implied } = scene;
  const { value = "", cells, collapsed } = grid.lanes[lane] ?? {};
  const { rows = [], more = 0 } = cells?.[column] ?? {};
  const edges = viewport.boxes[lane]?.edges[column] ?? [];
  const offsetOf = (index: number) => (edges[index] ?? 0) - (edges[0] ?? 0);
  const here = { lane, column };
  const current = cursor.spot && sameCell(cursor.spot, here) ? [cursor.spot.index] : [];
  const drawn = [...new Set([...cardsWithin(edges, viewport.from, viewport.to), ...current])].sort((a, b) => a - b);

  const dimmed = drag && columnOffer(drag, grid.columns[column]?.status ?? "")?.allowed === false;
  const over = drag?.over && sameCell(drag.over, here) ? drag.over : undefined;
  const within = over && drag && sameCell(drag.from, here);
  const gap = over && offsetOf(over.index);

  return (
    <div className={clsx("relative w-0 grow", !backlog && "px-0.75 first:pl-1.5 last:pr-1.5")}>
      <div
        className={clsx(
          "relative h-full",
          !backlog && "rounded-lg bg-canvas",
          dimmed && "opacity-35",
          over && !within && drop?.allowed && "bg-accent-soft! outline-2 outline-accent -outline-offset-1",
        )}
      >
        <ul aria-label={cellName(grid, here)} className="h-full">
          {drawn.map((index) => {
            const row = rows[index];
            return (
              row && (
                <BoardCard
                  key={row.key}
                  {...{ row, index, backlog, actions, words, implied }}
                  lane={value}
                  count={rows.length}
                  top={offsetOf(index)}
                  current={current.includes(index)}
                  pinned={pinned.has(row.id)}
                  refusal={outcome.refusal?.row.key === row.key ? outcome.refusal.message : undefined}
                  measure={viewport.measure}
                />
              )
            );
          })}
        </ul>
        {more > 0 && !collapsed && (
          <Button
            variant="quiet"
            className="absolute inset-x-1.5 mt-1 text-xs"
            style={{ top: offsetOf(rows.length) }}
            onClick={() => toggleParam("expanded", laneName(value))}
          >
            Show {more.toLocaleString("en")} more
          </Button>
        )}
        {within && drop && (
          <div className="absolute inset-x-1 z-1 mt-0.5 h-0.5 rounded-full bg-accent" style={{ top: gap }} />
        )}
      </div>
      {drag?.byKeyboard && over && !within && (
        <div className="absolute inset-x-1.5 top-6 z-3">
          <LiftedCard scene={scene} row={drag.row} />
        </div>
      )}
    </div>
  );
}

export function LaneView({ scene, lane }: { scene: Scene; lane: number }) {
  const { grid, viewport, drag, backlog } = scene;
  const model = grid.lanes[lane];
  const { top, height } = viewport.boxes[lane] ?? {};
  const isLast = lane === grid.lanes.length - 1 && !model?.collapsed;
  return (
    <div className="absolute inset-x-0 flex flex-col" style={isLast ? { top, bottom: 0 } : { top, height }}>
      {grid.facet && model && (
        <LaneHeader facet={grid.facet} lane={model} targeted={model.collapsed && drag?.over?.lane === lane} />
      )}
      <div className={clsx("flex grow", !backlog && !grid.facet && "py-1.5", isLast && !backlog && "pb-1.5")}>
        {grid.columns.map(({ status }, column) => (
          <CellView key={status} scene={scene} lane={lane} column={column} />
        ))}
      </div>
    </div>
  );
}
