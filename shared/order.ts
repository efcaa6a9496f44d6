import type { Row } from "./protocol.ts";

export const byText = (a: string, b: string) => (a < b ? -1 : Number(a > b));

let collator: Intl.Collator | undefined;

/** As people sort names. Making the collator is slow enough to delay the first screen, so that waits for a need. */
export function byName(a: string, b: string): number {
  collator ??= new Intl.Collator(undefined, { numeric: true });
  return collator.compare(a, b);
}

/** The lists' default. It rests on what an agent's logging leaves alone, so that rows hold still. */
export const byPriority = (a: Row, b: Row) => byText(a.priority, b.priority) || b.created - a.created;
