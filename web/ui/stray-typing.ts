import { REACTION_MS } from "./deliberate.ts";
import { toast } from "./toast.tsx";

/** A sentence that is typed beside its box is no string of shortcuts. A letter that does nothing gives it away. */

/** Longer than a typist takes between two letters of a word. */
const NEXT_LETTER_MS = 250;

let lastStrayAt = -Infinity;
let warned = false;
/** A shortcut that has yet to show that it is no word's first letter. */
let waiting: string | undefined;

/** Asked for each key that no field takes. Tells whether it is part of a sentence, which lasts until a pause. */
export function isStrayTyping(chord: string, isShortcut: boolean): boolean {
  if (chord.length !== 1 && chord !== "Enter" && chord !== "Delete") return false;
  const goesOn = performance.now() - lastStrayAt < REACTION_MS;
  const begins = waiting ? chord !== waiting : !isShortcut && /\p{L}/u.test(chord);
  if (!goesOn && !begins) return false;
  lastStrayAt = performance.now();
  warned &&= goesOn;
  if (goesOn && isShortcut && !warned)
    toast("You seem to be typing outside a box, so those keys were not taken as shortcuts.");
  warned ||= goesOn && isShortcut;
  return true;
}

/** For a shortcut that cannot be undone: waits to see whether its key begins a word. */
export async function beginsWord(key: string): Promise<boolean> {
  const pressedAt = performance.now();
  waiting = key;
  await new Promise((resolve) => setTimeout(resolve, NEXT_LETTER_MS));
  waiting = undefined;
  return lastStrayAt >= pressedAt;
}
