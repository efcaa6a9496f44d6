import { type RefObject, useMemo, useRef, useState } from "react";
import { useLocationProperty } from "wouter/use-browser-location";
import { openIssue, prefetchIssue } from "#web/issue/open-issue.tsx";
import { endRange, selectUpTo } from "#web/list/triage/selection.ts";
import { useRow } from "#web/live/hooks.ts";
import { hrefWith, useParam } from "#web/live/url.ts";
import { useShortcuts } from "#web/ui/shortcuts.ts";
import type { VirtualListHandle } from "#web/ui/virtual-list.tsx";
import type { ListItem } from "./list-items.ts";

interface Cursor {
  item: ListItem;
  /** Where the row stood, and in which view, when triage began to change it. */
  place?: { view: string; index: number; below: string | undefined };
}

function withRowInPlace(sorted: ListItem[], { item, place }: Cursor): ListItem[] {
  const others = sorted.filter(({ key }) => key !== item.key);
  const index = others.findIndex(({ key }) => key === place?.below) + 1 || (place?.index ?? 0);
  return others.toSpliced(index, 0, item);
}

/**
 * The keyboard's place in the list. It follows the open issue, and an open panel follows it.
 * A row that is being triaged stays where it is until the cursor leaves it, so that the next issue is still next.
 */
export function useCursor(sorted: ListItem[], list: RefObject<VirtualListHandle | null>) {
  const openKey = useParam("issue");
  const view = useLocationProperty(() => hrefWith({ issue: null }));
  const [cursor, setCursor] = useState<Cursor>();
  const row = cursor?.item.row;
  const exists = useRow(row ?? { project: "", id: "" }) !== undefined;
  const opened = openKey && row?.key !== openKey && sorted.find((item) => item.row?.key === openKey);
  if (opened) setCursor({ item: opened });
  else if (cursor?.place && (cursor.place.view !== view || !exists)) setCursor({ item: cursor.item });

  const items = useMemo(() => (cursor?.place ? withRowInPlace(sorted, cursor) : sorted), [sorted, cursor]);
  const index = cursor ? items.findIndex((item) => item.key === cursor.item.key) : -1;
  // When the cursor's row leaves the list, the next step starts from where it was.
  const lastIndex = useRef(0);
  if (index >= 0) lastIndex.current = index;

  function step(direction: 1 | -1, extending = false): void {
    let next = index >= 0 ? index + direction : Math.min(lastIndex.current, items.length - 1);
    while (items[next] && !items[next]?.row) next += direction;
    const item = items[next];
    if (!item?.row) return;
    if (extending) selectUpTo(item.row.key);
    else endRange();
    // A link or button that was used before would take the Enter that is meant for the cursor's row.
    const focused = document.activeElement;
    if (focused instanceof HTMLElement && !focused.closest("aside")) focused.blur();
    setCursor({ item });
    list.current?.scrollTo(next);
    if (openKey) openIssue(item.row, { replace: true });
    else prefetchIssue(item.row);
  }

  useShortcuts("List", [
    { keys: ["j", "ArrowDown"], label: "Next issue", repeats: true, run: () => step(1) },
    { keys: ["k", "ArrowUp"], label: "Previous issue", repeats: true, run: () => step(-1) },
    { keys: ["J", "shift+ArrowDown"], label: "Select downwards", repeats: true, run: () => step(1, true) },
    { keys: ["K", "shift+ArrowUp"], label: "Select upwards", repeats: true, run: () => step(-1, true) },
    { keys: ["Enter", "o"], label: "Open the issue", run: () => index >= 0 && row && openIssue(row) },
  ]);

  return {
    items,
    cursor: cursor?.item.key,
    /** The issue under the cursor, unless the panel shows one that is not in the list. */
    current: index >= 0 && (!openKey || openKey === row?.key) ? row?.key : undefined,
    stay: () => cursor && setCursor({ ...cursor, place: { view, index, below: items[index - 1]?.key } }),
  };
}
