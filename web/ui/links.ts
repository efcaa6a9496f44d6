import type { MouseEvent } from "react";

/** Another button or a modifier is left to the browser, which opens a tab, a window or a menu. */
const isPlain = ({ defaultPrevented, button, ctrlKey, metaKey, shiftKey, altKey }: MouseEvent) =>
  !(defaultPrevented || button !== 0 || ctrlKey || metaKey || shiftKey || altKey);

export function followOnClick(event: MouseEvent, follow: () => void): void {
  if (!isPlain(event)) return;
  event.preventDefault();
  follow();
}
