import { useLayoutEffect, useMemo, useRef } from "react";
import { openIssue, useOpenIssue } from "#web/issue/open-issue.tsx";
import { openKey, selectionKeys, stepKeys, useCursor } from "#web/list/cursor.ts";
import type { StayInPlace } from "#web/list/stay-in-place.ts";
import type { IssueRow } from "#web/live/store.ts";
import { useParam } from "#web/live/url.ts";
import { useShortcuts } from "#web/ui/shortcuts.ts";
import { cardBeside } from "./arrow-keys.ts";
import { topOf } from "./geometry.ts";
import { type Grid, placedCards, type Spot, sameCell } from "./lanes.ts";
import type { Viewport } from "./use-viewport.ts";

/** The cursor in two dimensions. It follows its issue from cell to cell. */
export function useBoardCursor(grid: Grid, { scroller, boxes, reveal }: Viewport, inPlace: StayInPlace<IssueRow>) {
  const cards = useMemo(() => placedCards(grid), [grid]);
  const cursor = useCursor(cards, {
    issueOf: ({ row }) => row.key,
    open: useParam("issue"),
    hasLeft: (before, now) => inPlace.staying === now.row.key && !sameCell(before, now),
    onMove: inPlace.leave,
  });
  const { current, origin, shown, show } = cursor;
  const cardAt = (spot?: Spot) => spot && cards.find((card) => sameCell(card, spot) && card.index === spot.index);

  function stay(): void {
    if (current) inPlace.stay(current.row);
    show();
  }

  const besidePanel = useOpenIssue() !== undefined;
  const last = useRef({ shown, besidePanel, focused: document.activeElement });
  useLayoutEffect(() => {
    const asked = last.current.shown !== shown;
    const narrowed = besidePanel && !last.current.besidePanel;
    if ((asked || narrowed) && current) reveal(current);
    // A card that changes cell is a new element, so the focus that it lost is given back to it.
    const lost = last.current.focused?.isConnected === false;
    if ((asked || lost) && document.activeElement === document.body) {
      scroller.current?.querySelector<HTMLElement>("a[aria-current]")?.focus({ preventScroll: true });
    }
    last.current = { shown, besidePanel, focused: document.activeElement };
  });

  const firstInView = () => cardAt(cardBeside(grid, boxes, 0, 1, scroller.current?.scrollTop ?? 0));
  function stepTo(card: typeof current, selecting = false): void {
    if (card && document.activeElement instanceof HTMLElement) document.activeElement.blur();
    cursor.stepTo(card, selecting);
  }
  function down(by: 1 | -1, selecting = false): void {
    const card = cursor.candidates(by).find(({ column }) => column === origin?.column);
    stepTo(card ?? (current && origin === current ? undefined : firstInView()), selecting);
  }
  function across(by: 1 | -1): void {
    stepTo(origin ? cardAt(cardBeside(grid, boxes, origin.column + by, by, topOf(boxes, origin))) : firstInView());
  }

  useShortcuts("Board", [
    ...stepKeys("card", down),
    ...selectionKeys(down),
    { keys: ["ArrowRight"], label: "Next column", repeats: true, run: () => across(1) },
    { keys: ["ArrowLeft"], label: "Previous column", repeats: true, run: () => across(-1) },
    openKey("Open the issue", () => current && openIssue(current.row)),
    // The focused card takes this key itself.
    { keys: [" "], label: "Pick up the card, move it with the arrows, and drop it", run: show },
  ]);
  return { cards, current, issue: cursor.issue, moveTo: (spot: Spot) => cursor.moveTo(cardAt(spot)), show, stay };
}

export type BoardCursor = ReturnType<typeof useBoardCursor>;
