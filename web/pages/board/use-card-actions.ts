import { useLayoutEffect, useRef, useState } from "react";
import type { CardRef } from "./drag-source.tsx";
import { findCard, type Grid, rowAt } from "./lanes.ts";
import type { BoardCursor } from "./use-board-cursor.ts";
import type { DropResult } from "./use-drop-result.ts";
import type { Pins } from "./use-saved-board.ts";

interface Parts {
  grid: Grid;
  cursor: BoardCursor;
  dropResult: DropResult;
  pins: Pins | undefined;
}

/** What a card can ask of its board. The object never changes, so that scrolling and dragging redraw no card. */
export function useCardActions(parts: Parts) {
  const latest = useRef(parts);
  useLayoutEffect(() => {
    latest.current = parts;
  });
  const [actions] = useState(() => {
    /** `show` also scrolls to the card. */
    function makeCurrent({ key, lane }: CardRef, show = false) {
      const { grid, cursor } = latest.current;
      const spot = findCard(grid, key, lane);
      if (spot) cursor.moveTo(spot);
      if (show) cursor.show();
      return spot && rowAt(grid, spot);
    }
    function setPinned(card: CardRef, pinned: boolean): void {
      const { dropResult, pins } = latest.current;
      const row = makeCurrent(card);
      if (!row || !pins) return;
      const run = () => (pinned ? pins.place(row.id) : pins.unpin(row.id)).then(() => true);
      void dropResult.carryOut(row, { allowed: true, text: pinned ? "Pin" : "Unpin", run });
    }
    return { makeCurrent, setPinned, dismiss: () => latest.current.dropResult.dismiss() };
  });
  return actions;
}

export type CardActions = ReturnType<typeof useCardActions>;
