import clsx from "clsx";
import { StatusIcon, statusLook } from "#web/issue/icons.tsx";
import { plural } from "#web/ui/words.tsx";
import { columnOffer } from "./drops.ts";
import { COLUMN_HEADER } from "./geometry.ts";
import type { Scene } from "./scene.ts";

export function ColumnHeaders({ scene: { grid, drag, backlog } }: { scene: Scene }) {
  return (
    <div className="sticky top-0 z-3 flex shrink-0 border-b bg-surface" style={{ height: COLUMN_HEADER }}>
      {grid.columns.map(({ status, count }) => {
        const offer = drag && columnOffer(drag, status);
        return backlog ? (
          <p key={status} className="self-center truncate px-4 text-muted text-xs">
            {plural(count, "issue")} in the order of td board show, pinned ones first. Drag to reorder.
          </p>
        ) : (
          <div key={status} className="relative flex w-0 grow items-center px-3">
            <h2 className={clsx("flex items-center gap-2 font-medium", offer?.allowed === false && "opacity-40")}>
              <StatusIcon status={status} />
              {statusLook(status).name} <span className="font-normal text-muted tabular-nums">{count}</span>
            </h2>
            {offer && (
              <p
                className={clsx(
                  "absolute inset-x-1.5 top-full -mt-1.5 rounded-md border px-2 py-1 text-center text-xs shadow-overlay",
                  offer.allowed ? "border-transparent bg-accent-soft font-medium text-accent" : "bg-raised text-muted",
                )}
              >
                {offer.text}
              </p>
            )}
          </div>
        );
      })}
    </div>
  );
}
