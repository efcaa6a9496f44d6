import clsx from "clsx";
import { Card } from "#web/issue/card.tsx";
import type { IssueRow } from "#web/live/store.ts";
import type { Drop } from "./drops.ts";
import type { Look } from "./scene.ts";

/** The card in the air, with what dropping it here would do. */
export function LiftedCard({ look: { words, implied }, row, drop }: { look: Look; row: IssueRow; drop?: Drop }) {
  return (
    <div aria-hidden className="relative overflow-hidden rounded-md border border-accent bg-raised shadow-overlay">
      <Card row={row} words={words} implied={implied} />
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
