import { useCallback, useMemo, useReducer, useRef, useState } from "react";
import { useScrollAnchor } from "#web/ui/scroll-anchor.ts";
import { COLUMN_HEADER, cardsWithin, LANE_HEADER, type LaneBox, measureGrid, topOf } from "./geometry.ts";
import type { Grid, Spot } from "./lanes.ts";

/** Cards are drawn this far beyond the view. */
const MARGIN = 160;
/** The range moves in small steps, so that no frame has many new cards to draw. */
const STEP = 32;

/** Cards' heights by their row's key: guessed until a card has been drawn, then its own. */
function useHeights(usual: number, drawnTo: number) {
  // No card below this has been in view, so thousands need not be looked up.
  const [depth, setDepth] = useState(2 * drawnTo);
  if (drawnTo > depth) setDepth(2 * drawnTo);
  const [version, remeasure] = useReducer((count) => count + 1, 0);
  const [{ known, measure }] = useState(() => {
    const known = new Map<string, number>();
    function record(card: Element): void {
      const key = card.getAttribute("data-card") ?? "";
      if (!card.isConnected || known.get(key) === card.clientHeight) return;
      known.set(key, card.clientHeight);
      remeasure();
    }
    const observer = new ResizeObserver((entries) => {
      for (const { target } of entries) record(target);
    });
    function measure(card: HTMLElement | null) {
      if (!card) return;
      // At once, as the observer would report only after a frame had shown the guess.
      if (!known.has(card.dataset.card ?? "")) record(card);
      observer.observe(card);
      return () => observer.unobserve(card);
    }
    return { known, measure };
  });
  // `version` stands for the contents of `known`
  const heightOf = useCallback(
    (row: { key: string }, top: number) => (top < depth ? (known.get(row.key) ?? usual) : usual),
    [version, usual, depth],
  );
  return { heightOf, measure };
}

/** The tops of the cards in a range, by cell and key. */
function topsWithin({ lanes }: Grid, boxes: LaneBox[], from: number, to: number): Map<string, number> {
  const tops = new Map<string, number>();
  for (const [lane, { value, cells }] of lanes.entries()) {
    for (const [column, edges] of boxes[lane]?.edges.entries() ?? []) {
      for (const index of cardsWithin(edges, from, to)) {
        tops.set(`${value} ${column} ${cells[column]?.rows[index]?.key}`, edges[index] ?? 0);
      }
    }
  }
  return tops;
}

/** The grid's geometry, and the range of it that is worth drawing. */
export function useViewport(grid: Grid, usualHeight: number) {
  const scroller = useRef<HTMLDivElement>(null);
  const [step, setStep] = useState(0);
  const onScroll = () => setStep(Math.round((scroller.current?.scrollTop ?? 0) / STEP));
  const from = step * STEP - MARGIN;
  const to = step * STEP + innerHeight + MARGIN;

  const { heightOf, measure } = useHeights(usualHeight, to);
  const boxes = useMemo(() => measureGrid(grid, heightOf), [grid, heightOf]);
  useScrollAnchor(scroller, boxes, (top, bottom) => topsWithin(grid, boxes, top, bottom));

  function reveal(spot: Spot): void {
    const element = scroller.current;
    if (!element) return;
    const top = topOf(boxes, spot);
    const bottom = topOf(boxes, { ...spot, index: spot.index + 1 }) || top + usualHeight;
    const highest = top - (grid.facet ? LANE_HEADER : 0);
    const lowest = bottom + COLUMN_HEADER - element.clientHeight;
    element.scrollTop = Math.min(Math.max(element.scrollTop, lowest), highest);
    const width = element.scrollWidth / grid.columns.length;
    const left = spot.column * width;
    element.scrollLeft = Math.min(Math.max(element.scrollLeft, left + width - element.clientWidth), left);
  }

  return { scroller, boxes, from, to, measure, onScroll, reveal };
}

export type Viewport = ReturnType<typeof useViewport>;
