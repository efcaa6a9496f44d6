import clsx from "clsx";
import { Card } from "#web/issue/card.tsx";
import type { IssueRow } from "#web/live/store.ts";
import type { Scene } from "./scene.ts";

/** The card in the air, with what dropping it here would do. */
export function LiftedCard({ scene: { drop, words, implied }, row }: { scene: Scene; row: IssueRow }) {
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
