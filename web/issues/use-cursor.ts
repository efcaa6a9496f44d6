import { type RefObject, useRef, useState } from "react";
import { openIssue, prefetchIssue } from "#web/issue/open-issue.tsx";
import { useParam } from "#web/live/url.ts";
import { useShortcuts } from "#web/ui/shortcuts.ts";
import type { VirtualListHandle } from "#web/ui/virtual-list.tsx";
import type { ListItem } from "./list-items.ts";

/** The keyboard's place in the list, as an item's key. It follows the open issue, and an open panel follows it. */
export function useCursor(items: ListItem[], list: RefObject<VirtualListHandle | null>): string | undefined {
  const openKey = useParam("issue");
  const [cursor, setCursor] = useState<ListItem>();
  const opened = openKey && cursor?.row?.key !== openKey && items.find((item) => item.row?.key === openKey);
  if (opened) setCursor(opened);

  const index = cursor ? items.findIndex((item) => item.key === cursor.key) : -1;
  // When the cursor's row leaves the list, the next step starts from where it was.
  const lastIndex = useRef(0);
  if (index >= 0) lastIndex.current = index;

  function step(direction: 1 | -1): void {
    let next = index >= 0 ? index + direction : Math.min(lastIndex.current, items.length - 1);
    while (items[next] && !items[next]?.row) next += direction;
    const item = items[next];
    if (!item?.row) return;
    setCursor(item);
    list.current?.scrollTo(next);
    if (openKey) openIssue(item.row, { replace: true });
    else prefetchIssue(item.row);
  }

  useShortcuts("List", [
    { keys: ["j", "ArrowDown"], label: "Next issue", repeats: true, run: () => step(1) },
    { keys: ["k", "ArrowUp"], label: "Previous issue", repeats: true, run: () => step(-1) },
    { keys: ["Enter", "o"], label: "Open the issue", run: () => index >= 0 && cursor?.row && openIssue(cursor.row) },
  ]);
  return cursor?.key;
}
