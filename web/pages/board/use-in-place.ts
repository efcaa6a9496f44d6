import { useMemo, useState } from "react";
import { useLocationProperty } from "wouter/use-browser-location";
import { useRow } from "#web/live/hooks.ts";
import type { IssueRow } from "#web/live/store.ts";
import { hrefWith } from "#web/live/url.ts";
import type { Cards } from "./use-cards.ts";

interface Place {
  row: IssueRow;
  view: string;
  index: number;
  /** The key of the row before it. */
  after: string | undefined;
}

/** A card that is being triaged keeps its place in the order, even if it no longer matches, until `leave`. */
export function useInPlace(sorted: Cards) {
  const view = useLocationProperty(() => hrefWith({ issue: null }));
  const [place, setPlace] = useState<Place>();
  if (place && place.view !== view) setPlace(undefined);
  const row = useRow(place?.row ?? { project: "", id: "" });

  const cards = useMemo(() => {
    if (!place || !row) return sorted;
    const others = sorted.rows.filter(({ key }) => key !== row.key);
    const index = others.findIndex(({ key }) => key === place.after) + 1 || place.index;
    return { ...sorted, rows: others.toSpliced(index, 0, row) };
  }, [sorted, place, row]);

  function stay(held: IssueRow): void {
    const index = cards.rows.findIndex(({ key }) => key === held.key);
    setPlace({ row: held, view, index, after: cards.rows[index - 1]?.key });
  }
  return { cards, stay, leave: () => setPlace(undefined) };
}

export type InPlace = ReturnType<typeof useInPlace>;
