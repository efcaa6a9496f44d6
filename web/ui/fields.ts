import { toast } from "./toast.tsx";

const FIELDS = "input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable]";
export const isField = (element: Element | null) => Boolean(element?.closest(FIELDS));

/** The latest typing that the user has not ended with a key, the pointer or Back. */
let typing: { field: Element; warned?: true } | undefined;

function noteTyping({ type, target }: Event): void {
  typing = type === "input" && target instanceof Element && isField(target) ? { field: target } : undefined;
}
for (const type of ["input", "pointerdown", "popstate"]) addEventListener(type, noteTyping, true);
addEventListener("keydown", (event) => /Enter|Escape|Tab/.test(event.key) && noteTyping(event), true);

/**
 * Asked for each key that no field takes. An agent's change can remove a field in mid-sentence, and the rest of that
 * sentence is no string of shortcuts.
 */
export function isForLostField(): boolean {
  if (typing?.field.isConnected) typing = undefined;
  if (!typing) return false;
  if (!typing.warned) toast("The box that you were typing in has gone. Press Esc to use shortcuts again.");
  typing.warned = true;
  return true;
}
