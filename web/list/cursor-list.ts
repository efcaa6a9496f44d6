import { type SyntheticEvent, useEffectEvent, useLayoutEffect, useMemo, useRef } from "react";
import { useParam } from "#web/live/url.ts";
import type { VirtualListHandle } from "#web/ui/virtual-list.tsx";
import type { Cursor } from "./cursor.ts";

/**
 * Joins a cursor to a `VirtualList`, which takes `listProps`. `lines` are what the list draws, and `isItem` tells
 * the cursor's items from headings. The cursor and the focus follow each other.
 */
export function useCursorList<Line extends { key: string }, Item extends Line>(
  cursor: Cursor<Item>,
  lines: Line[],
  isItem = (_line: Line): _line is Item => true,
) {
  const list = useRef<VirtualListHandle>(null);
  const key = cursor.current?.key;
  const current = useMemo(() => lines.findIndex((line) => line.key === key), [lines, key]);

  const reveal = useEffectEvent(() => {
    if (cursor.shown === 0 || current < 0) return;
    list.current?.scrollTo(current);
    if (!document.activeElement?.closest("aside")) list.current?.focus(current);
  });
  useLayoutEffect(() => reveal(), [cursor.shown]);

  const search = useParam("q");
  useLayoutEffect(() => list.current?.scrollTo(0, "start"), [search]);

  function step(by: 1 | -1, selecting = false): void {
    const first = () => lines.slice(list.current?.firstInView()).find(isItem);
    cursor.stepTo(cursor.origin ? cursor.candidates(by)[0] : first(), selecting);
  }

  function onReach(line: Line, { type, target }: SyntheticEvent): void {
    // A press gives the focus too, but no row may move before its click.
    const link = target instanceof Element && target.closest(type === "click" ? "a" : "a:focus-visible");
    if (link && line.key !== key && isItem(line)) cursor.moveTo(line);
  }

  return { list, step, listProps: { ref: list, items: lines, current, onReach } };
}
