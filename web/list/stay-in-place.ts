import { useMemo, useState } from "react";
import { useRow } from "#web/live/hooks.ts";
import type { IssueRow } from "#web/live/store.ts";
import { indexOfPlace, type Place, placeAt, useView } from "./cursor.ts";

/**
 * An issue that is being triaged keeps its place in the order, even if it no longer matches, until `leave`.
 * `toItem` makes its item from the row as it is now.
 */
export function useStayInPlace<Item extends { key: string }>(
  sorted: Item[],
  toItem: (row: IssueRow, key: string) => Item,
) {
  const view = useView();
  const [kept, setKept] = useState<Place & { key: string; row: IssueRow; view: string }>();
  if (kept && kept.view !== view) setKept(undefined);
  const row = useRow(kept?.row ?? { project: "", id: "" });

  const items = useMemo(() => {
    if (!kept || !row) return sorted;
    const others = sorted.filter(({ key }) => key !== kept.key);
    return others.toSpliced(indexOfPlace(others, kept), 0, toItem(row, kept.key));
  }, [sorted, kept, row]);

  function stay(row: IssueRow, key = row.key): void {
    const index = items.findIndex((item) => item.key === key);
    setKept({ ...placeAt(items, index), key, row, view });
  }
  return { items, staying: kept?.key, stay, leave: () => setKept(undefined) };
}

export type StayInPlace<Item extends { key: string }> = ReturnType<typeof useStayInPlace<Item>>;
