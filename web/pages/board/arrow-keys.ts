import { indexAt, type LaneBox, topOf } from "./geometry.ts";
import { type Grid, rowsAt, type Spot, sameCell } from "./lanes.ts";

/** Where the arrow keys lead: the cursor from card to card, and a lifted card from cell to cell. */

export type Step = { across: 1 | -1; down?: undefined } | { down: 1 | -1; across?: undefined };

export const ARROWS: Record<string, Step> = {
  ArrowLeft: { across: -1 },
  ArrowRight: { across: 1 },
  ArrowUp: { down: -1 },
  ArrowDown: { down: 1 },
};

function cardsOfColumn(grid: Grid, column: number): Spot[] {
  return grid.lanes.flatMap((_, lane) => rowsAt(grid, { lane, column }).map((_, index) => ({ lane, column, index })));
}

/** The card that is level with `y` in the first column, from this one on, that has any. */
export function cardBeside(grid: Grid, boxes: LaneBox[], column: number, across: number, y: number): Spot | undefined {
  if (!grid.columns[column]) return undefined;
  const cards = cardsOfColumn(grid, column);
  const tops = cards.map((card) => topOf(boxes, card));
  const above = indexAt(tops, y);
  const belowIsNearer = (tops[above + 1] ?? Number.POSITIVE_INFINITY) - y < y - (tops[above] ?? 0);
  return cards[belowIsNearer ? above + 1 : above] ?? cardBeside(grid, boxes, column + across, across, y);
}

/** `ordered` says that the card can also be placed within its own cell. */
export function nextGap(grid: Grid, home: Spot, from: Spot, { across, down }: Step, ordered: boolean): Spot {
  if (down && ordered && sameCell(from, home)) {
    // The gaps above and below the card itself are one place.
    const index = from.index + (from.index + down === home.index + 1 ? 2 * down : down);
    if (index >= 0 && index <= rowsAt(grid, home).length) return { ...home, index };
  }
  const cell = { lane: from.lane + (down ?? 0), column: from.column + (across ?? 0) };
  if (!grid.lanes[cell.lane] || !grid.columns[cell.column]) return from;
  return sameCell(home, cell) ? home : { ...cell, index: 0 };
}
