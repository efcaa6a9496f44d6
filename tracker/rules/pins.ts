export const PIN_GAP = 65_536;

/**
 * The sort key for a card put at a 1-based slot among a board's sorted pins, its own old pin included.
 * Undefined when no whole number is left between its neighbours.
 */
export function positionAt(slot: number, pins: Array<{ position: number }>): number | undefined {
  const index = Math.min(Math.max(slot - 1, 0), pins.length);
  const [before, after] = [pins[index - 1]?.position, pins[index]?.position];
  if (after === undefined) return (before ?? 0) + PIN_GAP;
  if (before === undefined) return after - PIN_GAP;
  return after - before > 1 ? Math.floor((before + after) / 2) : undefined;
}
