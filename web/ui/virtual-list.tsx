import { defaultRangeExtractor, type Range, useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, type Ref, type SyntheticEvent, useCallback, useImperativeHandle, useRef } from "react";
import { useScrollAnchor } from "./scroll-anchor.ts";

const OVERSCAN = 6;
/** A list has at least a page header above it. */
const HEADERS = 100;

export interface VirtualListHandle {
  scrollTo: (index: number, align?: "auto" | "start") => void;
  /** Gives the focus to the first link of an item. */
  focus: (index: number) => void;
  firstInView: () => number;
}

interface VirtualListProps<Item> {
  label: string;
  /** Must keep its identity while nothing in it changes. */
  items: Item[];
  /** An item's usual height in pixels; the real ones are measured. */
  itemHeight: number;
  /** For a list with no links or buttons, which the keyboard could not scroll otherwise. */
  focusable?: boolean;
  /** The index of an item that stays drawn out of view, as it may hold the focus. */
  current?: number;
  /** Something in an item has been clicked, or has got the focus. */
  onReach?: (item: Item, event: SyntheticEvent) => void;
  children: (item: Item, index: number) => ReactNode;
  ref?: Ref<VirtualListHandle>;
}

/** A scrolling list of any length. What the reader is looking at stays put when items come and go above it. */
export function VirtualList<Item extends { key: string }>(props: VirtualListProps<Item>) {
  const { label, items, itemHeight, focusable, current = -1, onReach, children, ref } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => items[index]?.key ?? index, [items]),
    estimateSize: () => itemHeight,
    rangeExtractor: useCallback(
      (range: Range) =>
        [...new Set([...defaultRangeExtractor(range), current])].filter((index) => index >= 0).sort((a, b) => a - b),
      [current],
    ),
    initialRect: { width: innerWidth, height: innerHeight - HEADERS },
    overscan: OVERSCAN,
  });
  useImperativeHandle(ref, () => ({
    scrollTo: (index, align) => virtualizer.scrollToIndex(index, { align }),
    focus: (index) =>
      scroller.current?.querySelector<HTMLElement>(`[data-index="${index}"] a`)?.focus({ preventScroll: true }),
    firstInView: () => virtualizer.range?.startIndex ?? 0,
  }));

  const visible = virtualizer.getVirtualItems();
  useScrollAnchor(scroller, items, (from, to) => {
    const indexAt = (offset: number) => virtualizer.getVirtualItemForOffset(offset)?.index ?? 0;
    const within = virtualizer.measurementsCache.slice(indexAt(from), indexAt(to) + 1);
    return new Map(within.map(({ key, start }) => [key, start]));
  });

  return (
    <div
      ref={scroller}
      tabIndex={focusable ? 0 : undefined}
      className="min-h-0 grow overflow-y-auto overflow-x-hidden [overflow-anchor:none]"
    >
      <ul aria-label={label} className="relative" style={{ height: virtualizer.getTotalSize() }}>
        {visible.map(({ key, index, start }) => {
          const item = items[index];
          return (
            <li
              key={key}
              ref={virtualizer.measureElement}
              data-index={index}
              aria-setsize={items.length}
              aria-posinset={index + 1}
              className="absolute inset-x-0 top-0 contain-layout"
              style={{ transform: `translateY(${start}px)` }}
              onFocus={(event) => item && onReach?.(item, event)}
              onClickCapture={(event) => item && !event.shiftKey && onReach?.(item, event)}
            >
              {item && children(item, index)}
            </li>
          );
        })}
      </ul>
    </div>
  );
}
