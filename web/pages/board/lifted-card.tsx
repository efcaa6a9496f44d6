import clsx from "clsx";
import type { IssueRow } from "#web/live/store.ts";
import type { CardOptions } from "./board-state.ts";
import { CardFace } from "./card-face.tsx";
import type { Drop } from "./drops.ts";

/** The card in the air, with what dropping it here would do. */
export function LiftedCard({
  options: { words, implied },
  row,
  drop,
}: {
  options: CardOptions;
  row: IssueRow;
  drop?: Drop;
}) {
  return (
    <div aria-hidden className="relative overflow-hidden rounded-md border border-accent bg-raised shadow-overlay">
      <CardFace row={row} words={words} implied={implied} />
      {drop && (
        <p
          className={clsx(
            "px-2.5 py-1 font-medium text-xs",
            drop.allowed ? "bg-accent-solid text-on-accent" : "bg-danger-soft text-danger",
          )}
        >
          {drop.text}
        </p>
      )}
    </div>
  );
}
