import { useLayoutEffect, useMemo, useRef, useState } from "react";
import { openIssue, prefetchIssue } from "#web/issue/open-issue.tsx";
import { getParam } from "#web/live/url.ts";
import { useShortcuts } from "#web/ui/shortcuts.ts";
import { findCard, type Grid, rowAt, type Spot } from "./lanes.ts";
import { cardBeside, nextCard, type Step } from "./steps.ts";
import type { Viewport } from "./use-viewport.ts";

/** The current card. It follows its issue from cell to cell, and an open panel follows it. */
export function useCursor(grid: Grid, { scroller, boxes, reveal }: Viewport) {
  const [cursor, setCursor] = useState({ key: getParam("issue"), lane: "", shown: 0 });
  const spot = useMemo(() => findCard(grid, cursor.key, cursor.lane), [grid, cursor]);
  const row = spot && rowAt(grid, spot);

  /** `show` also scrolls to the card. */
  function moveTo(to: Spot, show = false): void {
    const [key, lane] = [rowAt(grid, to)?.key ?? "", grid.lanes[to.lane]?.value ?? ""];
    setCursor(({ shown }) => ({ key, lane, shown: shown + Number(show) }));
  }
  const show = () => setCursor((current) => ({ ...current, shown: current.shown + 1 }));

  const last = useRef({ shown: 0, focused: document.activeElement });
  useLayoutEffect(() => {
    const asked = last.current.shown !== cursor.shown;
    if (asked && spot) reveal(spot);
    // A card that changes cell is a new element, so the focus that it lost is given back to it.
    const lost = last.current.focused?.isConnected === false;
    if ((asked || lost) && document.activeElement === document.body) {
      scroller.current?.querySelector<HTMLElement>("a[aria-current]")?.focus({ preventScroll: true });
    }
    last.current = { shown: cursor.shown, focused: document.activeElement };
  });

  function step(direction: Step): void {
    const to = spot
      ? nextCard(grid, boxes, spot, direction)
      : cardBeside(grid, boxes, 0, 1, scroller.current?.scrollTop ?? 0);
    const next = to && rowAt(grid, to);
    if (!to || !next) return;
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    moveTo(to, true);
    if (getParam("issue")) openIssue(next, { replace: true });
    else prefetchIssue(next);
  }

  useShortcuts("Board", [
    { keys: ["j", "ArrowDown"], label: "Next card", repeats: true, run: () => step({ down: 1 }) },
    { keys: ["k", "ArrowUp"], label: "Previous card", repeats: true, run: () => step({ down: -1 }) },
    { keys: ["ArrowRight"], label: "Next column", repeats: true, run: () => step({ across: 1 }) },
    { keys: ["ArrowLeft"], label: "Previous column", repeats: true, run: () => step({ across: -1 }) },
    { keys: ["Enter", "o"], label: "Open the issue", run: () => row && openIssue(row) },
    // The focused card takes this key itself.
    { keys: [" "], label: "Pick up the card, move it with the arrows, and drop it", run: show },
  ]);
  return { spot, row, moveTo, show };
}

export type Cursor = ReturnType<typeof useCursor>;
