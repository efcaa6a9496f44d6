import type { Board } from "./td.ts";

/** Saved boards and their order. The page imports this file, so it is free of zod. */

export type BoardFields = Pick<Board, "name" | "query">;

/** A board's issues in td's order, closed ones included: the pinned ones, then the rest in query order. */
export interface BoardOrder {
  pinned: string[];
  rest: string[];
}

export interface BoardContents extends BoardOrder {
  /** td scans only its first 10,000 issues. */
  incomplete: boolean;
}

/** Pins a card directly after another, or at the very top. */
export interface Placement {
  id: string;
  after: string | null;
}

/** Each pin is a write of its own, and agents wait for it. */
export const MAX_PINS_AT_ONCE = 500;

/**
 * Only pins have a position, so a card can follow an unpinned one only once that and those above it are pinned.
 * Closed cards are left out unless the card goes among them, as they are usually most of a board.
 */
export function pinsNeeded({ rest }: BoardOrder, { id, after }: Placement, isClosed: (id: string) => boolean) {
  if (after === null) return [];
  const above = rest.slice(0, rest.indexOf(after) + 1).filter((other) => other !== id);
  return isClosed(after) ? above : above.filter((other) => !isClosed(other));
}

/** The order that a placement leads to. */
export function withPlacement(order: BoardOrder, placement: Placement, isClosed: (id: string) => boolean): BoardOrder {
  const { id, after } = placement;
  const pinned = [...order.pinned.filter((other) => other !== id), ...pinsNeeded(order, placement, isClosed)];
  pinned.splice(after === null ? 0 : pinned.indexOf(after) + 1, 0, id);
  const isPinned = new Set(pinned);
  return { pinned, rest: order.rest.filter((other) => !isPinned.has(other)) };
}

/** For a card that fell between two others in a view that may show only some of the board. */
export function placementBetween({ pinned }: BoardOrder, id: string, above?: string, below?: string): Placement {
  if (above) return { id, after: above };
  const others = pinned.filter((other) => other !== id);
  const end = below && others.includes(below) ? others.indexOf(below) : others.length;
  return { id, after: others[end - 1] ?? null };
}
