import clsx from "clsx";
import { memo } from "react";
import { StatusIcon, statusLook } from "#web/issue/icons.tsx";
import { plural } from "#web/ui/words.tsx";
import { columnOffer, type Drag } from "./drops.ts";
import { COLUMN_HEADER } from "./geometry.ts";
import type { Grid } from "./lanes.ts";

/** `row` and `detail` are those of the card in the air. */
type ColumnHeadersProps = { grid: Grid; backlog: boolean } & Partial<Pick<Drag, "row" | "detail">>;

export const ColumnHeaders = memo(function ColumnHeaders({ grid, backlog, row, detail }: ColumnHeadersProps) {
  return (
    <div className="sticky top-0 z-4 flex shrink-0 border-b bg-surface" style={{ height: COLUMN_HEADER }}>
      {grid.columns.map(({ status, count }) => {
        const offer = row && columnOffer({ row, detail }, status);
        return backlog ? (
          <p key={status} className="self-center truncate px-4 text-muted text-xs">
            {plural(count, "issue")} in the order of td board show, pinned ones first. Drag to reorder.
          </p>
        ) : (
          <div key={status} className="flex w-0 grow flex-col justify-center px-3">
            <h2
              className={clsx(
                "flex items-center gap-2 font-medium",
                offer?.allowed === false && "text-muted grayscale",
              )}
            >
              <StatusIcon status={status} />
              {statusLook(status).name} <span className="tabular-nums font-normal text-muted">{count}</span>
            </h2>
            {offer && (
              <p className={clsx("truncate text-xs", offer.allowed ? "font-medium text-accent" : "text-muted")}>
                {offer.brief ?? offer.text}
              </p>
            )}
          </div>
        );
      })}
    </div>
  );
});
