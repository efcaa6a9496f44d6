import type { MouseEvent } from "react";

/** Another button or a modifier is left to the browser, which opens a tab, a window or a menu. */
const isPlain = ({ defaultPrevented, button, ctrlKey, metaKey, shiftKey, altKey }: MouseEvent) =>
  !(defaultPrevented || button !== 0 || ctrlKey || metaKey || shiftKey || altKey);

export function followOnClick(event: MouseEvent, follow: () => void): void {
  if (!isPlain(event)) return;
  event.preventDefault();
  follow();
}

/** A browser may draw its ring for any focus that a script gives. */
function focusWithoutRing(link: HTMLElement): void {
  link.style.outline = "none";
  link.addEventListener("blur", () => link.style.removeProperty("outline"), { once: true });
  link.focus({ preventScroll: true });
}

/**
 * For a link that is neither dragged nor selected, and so need not wait for the button's release.
 * The click still comes, so following it twice must be harmless.
 */
export function followOnPress(event: MouseEvent<HTMLElement>, follow: () => void): void {
  // Now, or the browser would take the focus back from what the link opens.
  if (isPlain(event)) focusWithoutRing(event.currentTarget);
  followOnClick(event, follow);
}
