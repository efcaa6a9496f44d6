import { isDeepStrictEqual } from "node:util";
import type { Project } from "#server/projects/project.ts";
import type { TdClient } from "#server/td/client.ts";
import { halfway } from "#server/writes/two-steps.ts";
import { inTurn, sendOnce, type Write } from "#server/writes/write.ts";
import { type BoardOrder, MAX_PINS_AT_ONCE, type Placement, pinsNeeded } from "#shared/boards.ts";
import { Failure, messageOf } from "#shared/node/failure.ts";

const LAST_SLOT = 1_000_000_000;

const changed = (what: string) => new Failure("changed", `The board changed meanwhile: ${what}.`);

/** How many places too low the card is: negative if it is too high, and undefined if either card is not pinned. */
function missOf({ pinned }: BoardOrder, { id, after }: Placement): number | undefined {
  if (!pinned.includes(id) || (after !== null && !pinned.includes(after))) return undefined;
  return pinned.indexOf(id) - (after === null ? 0 : pinned.indexOf(after) + 1);
}

/**
 * td counts slots over all of a board's pins, but never shows those of deleted issues or of issues that left the
 * query. So the number of pins to pass is searched for: first as if none were hidden, then in doubling strides,
 * then by halving.
 */
async function pinBetweenPins(td: TdClient, board: string, pinned: string[], placement: Placement) {
  const { id, after } = placement;
  let fewest = pinned.filter((other) => other !== id).indexOf(after ?? "") + 1;
  let most = Number.POSITIVE_INFINITY;
  let passed = pinned.includes(id) ? pinned.indexOf(id) : Number.POSITIVE_INFINITY;
  for (let stride = 0; fewest <= most; stride = stride * 2 + 1) {
    const guess = Math.min(fewest + stride, Math.floor((fewest + most) / 2));
    // A card that moves down also counts its own slot.
    await td.pin(board, id, guess + (guess > passed ? 2 : 1));
    passed = guess;
    const order = await td.boardOrder(board);
    const miss = missOf(order, placement);
    if (miss === 0) return order;
    if (miss === undefined) break;
    if (miss < 0) fewest = guess + 1;
    else most = guess - 1;
  }
  throw changed("its pins have moved");
}

async function place(project: Project, td: TdClient, board: string, order: BoardOrder, placement: Placement) {
  const { id, after } = placement;
  const gone = [id, after].find((card) => card && !order.pinned.includes(card) && !order.rest.includes(card));
  if (gone) throw changed(`${gone} is no longer on it`);
  if (missOf(order, placement) === 0) return order;

  const above = pinsNeeded(order, placement, (card) => project.replica.issues.get(card)?.status === "closed");
  if (above.length > MAX_PINS_AT_ONCE) {
    const cause = `td orders only pinned cards, and this place would take ${above.length} new pins above it`;
    throw new Failure("too_large", `${cause} (${MAX_PINS_AT_ONCE} at most). Drop it higher up.`);
  }
  if (above.length === 0 && after !== order.pinned.at(-1)) return pinBetweenPins(td, board, order.pinned, placement);
  for (const card of [...above, id]) await td.pin(board, card, LAST_SLOT);
  return td.boardOrder(board);
}

/** Answers with the new order. */
function reorder(
  project: Project,
  board: string,
  steps: (td: TdClient, before: BoardOrder) => Promise<BoardOrder>,
  landed: (order: BoardOrder) => boolean,
): Write<BoardOrder> {
  const read = async () => project.td.boardOrder(board);
  async function find() {
    const order = await read();
    return landed(order) ? order : undefined;
  }
  /** It can take many writes and reads, so after any failure only another look tells how far it got. */
  async function send() {
    const before = await read();
    try {
      return await sendOnce(project, (td) => steps(td, before), find);
    } catch (error) {
      const now = await read().catch(() => Promise.reject(new Failure("unknown_outcome", messageOf(error))));
      if (isDeepStrictEqual(now.pinned, before.pinned)) throw error;
      if (landed(now)) return now;
      throw halfway("Some pins were saved, but the card is not where you put it.", error);
    }
  }
  return { send: () => inTurn(project, send), find };
}

export function pinCard(project: Project, board: string, placement: Placement) {
  if (placement.id === placement.after) throw new Failure("invalid", "A card cannot follow itself.");
  const steps = (td: TdClient, order: BoardOrder) => place(project, td, board, order, placement);
  return reorder(project, board, steps, (order) => missOf(order, placement) === 0);
}

export function unpinCard(project: Project, board: string, id: string) {
  const steps = (td: TdClient) => td.unpin(board, id).then(() => td.boardOrder(board));
  return reorder(project, board, steps, ({ pinned }) => !pinned.includes(id));
}

/** In turn with the writes, so that nobody sees a card on its way to its place. */
export function readOrder(project: Project, board: string): Promise<BoardOrder> {
  return inTurn(project, () => project.td.boardOrder(board));
}
