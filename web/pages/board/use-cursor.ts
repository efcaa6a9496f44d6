import { use, useLayoutEffect, useMemo, useRef, useState } from "react";
import { BesidePanel, openIssue, prefetchIssue } from "#web/issue/open-issue.tsx";
import { endRange, selectUpTo } from "#web/list/triage/selection.ts";
import { useParam } from "#web/live/url.ts";
import { useShortcuts } from "#web/ui/shortcuts.ts";
import { findCard, type Grid, rowAt, type Spot, sameCell } from "./lanes.ts";
import { cardBeside, nextCard, nextFromGap, type Step } from "./steps.ts";
import type { InPlace } from "./use-in-place.ts";
import type { Viewport } from "./use-viewport.ts";

/** The current card. It follows its issue from cell to cell, and an open panel follows it. */
export function useCursor(grid: Grid, { scroller, boxes, reveal }: Viewport, inPlace: InPlace) {
  const openKey = useParam("issue");
  const [cursor, setCursor] = useState({ key: openKey, lane: "", shown: 0 });
  const [opened, setOpened] = useState(openKey);
  if (opened !== openKey) {
    setOpened(openKey);
    if (openKey) setCursor({ ...cursor, key: openKey });
  }
  const spot = useMemo(() => (cursor.key ? findCard(grid, cursor.key, cursor.lane) : undefined), [grid, cursor]);
  const row = spot && rowAt(grid, spot);

  // When triage takes the card to another cell, or it leaves the board, the next step starts from where it was.
  const stood = useRef<{ key: string; spot: Spot; triaged: boolean }>(undefined);
  useLayoutEffect(() => {
    const before = stood.current;
    const triaged = before?.key === cursor.key && before.triaged;
    if (spot && !(triaged && !sameCell(before.spot, spot))) stood.current = { key: cursor.key, spot, triaged };
  });

  /** `show` also scrolls to the card. */
  function moveTo(to: Spot, show = false): void {
    const [key, lane] = [rowAt(grid, to)?.key ?? "", grid.lanes[to.lane]?.value ?? ""];
    stood.current = undefined;
    inPlace.leave();
    setCursor(({ shown }) => ({ key, lane, shown: shown + Number(show) }));
  }
  const show = () => setCursor((current) => ({ ...current, shown: current.shown + 1 }));

  function stay(): void {
    if (!row || !stood.current) return;
    stood.current.triaged = true;
    inPlace.stay(row);
    show();
  }

  const besidePanel = use(BesidePanel);
  const last = useRef({ shown: 0, besidePanel, focused: document.activeElement });
  useLayoutEffect(() => {
    const asked = last.current.shown !== cursor.shown;
    const narrowed = besidePanel && !last.current.besidePanel;
    if ((asked || narrowed) && spot) reveal(spot);
    // A card that changes cell is a new element, so the focus that it lost is given back to it.
    const lost = last.current.focused?.isConnected === false;
    if ((asked || lost) && document.activeElement === document.body) {
      scroller.current?.querySelector<HTMLElement>("a[aria-current]")?.focus({ preventScroll: true });
    }
    last.current = { shown: cursor.shown, besidePanel, focused: document.activeElement };
  });

  function destination(direction: Step): Spot | undefined {
    const before = stood.current?.spot;
    if (spot && sameCell(spot, before ?? spot)) return nextCard(grid, boxes, spot, direction);
    const resumed = before && nextFromGap(grid, boxes, before, direction);
    return resumed ?? cardBeside(grid, boxes, 0, 1, scroller.current?.scrollTop ?? 0);
  }

  function step(direction: Step, extending = false): void {
    const to = destination(direction);
    const next = to && rowAt(grid, to);
    if (!to || !next) return;
    if (extending) selectUpTo(next.key);
    else endRange();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    moveTo(to, true);
    if (openKey) openIssue(next, { replace: true });
    else prefetchIssue(next);
  }

  useShortcuts("Board", [
    { keys: ["j", "ArrowDown"], label: "Next card", repeats: true, run: () => step({ down: 1 }) },
    { keys: ["k", "ArrowUp"], label: "Previous card", repeats: true, run: () => step({ down: -1 }) },
    { keys: ["J", "shift+ArrowDown"], label: "Select downwards", repeats: true, run: () => step({ down: 1 }, true) },
    { keys: ["K", "shift+ArrowUp"], label: "Select upwards", repeats: true, run: () => step({ down: -1 }, true) },
    { keys: ["ArrowRight"], label: "Next column", repeats: true, run: () => step({ across: 1 }) },
    { keys: ["ArrowLeft"], label: "Previous column", repeats: true, run: () => step({ across: -1 }) },
    { keys: ["Enter", "o"], label: "Open the issue", run: () => row && openIssue(row) },
    // The focused card takes this key itself.
    { keys: [" "], label: "Pick up the card, move it with the arrows, and drop it", run: show },
  ]);
  // Triage goes by the panel while that shows another issue.
  return { spot, row, current: !openKey || openKey === row?.key ? row?.key : undefined, moveTo, show, stay };
}

export type Cursor = ReturnType<typeof useCursor>;
