import { useEffect, useState } from "react";

/** Tells a press that the user meant from one that was on its way to something else. For what cannot be undone. */

/** Longer than a double tap, and than it takes to see a change and hold back a finger. */
export const REACTION_MS = 600;
const JITTER_PX = 4;

/** Turns true once `shown` has been the same for a while, or when the user shows that they have seen it. */
export function useSettled(shown: string, atFirst = false): [boolean, () => void] {
  const [settled, settle] = useState(atFirst ? shown : undefined);
  useEffect(() => {
    const timer = setTimeout(settle, REACTION_MS, shown);
    return () => clearTimeout(timer);
  }, [shown]);
  return [settled === shown, () => settle(shown)];
}

function onKey(event: KeyboardEvent): void {
  const { key, target, repeat } = event;
  if (!(target instanceof Element)) return;
  const types = target instanceof HTMLTextAreaElement;
  const presses = (key === "Enter" && !types) || (key === " " && target.closest("a, button") !== null);
  // A held key would press whatever takes the focus next.
  if (!repeat || !presses) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}
addEventListener("keydown", onKey, true);

const pointer = { x: 0, y: 0, control: null as Element | null, arrivedAt: -Infinity, scrolledAt: -Infinity };
let isStray = false;

/** Whether the latest press fell on something that had only just come under the resting pointer. */
export const pressWasStray = () => isStray;

function onPointer({ type, clientX: x, clientY: y, target }: PointerEvent): void {
  const now = performance.now();
  const control = target instanceof Element ? target.closest("a, button") : null;
  if (Math.hypot(x - pointer.x, y - pointer.y) > JITTER_PX) Object.assign(pointer, { x, y, arrivedAt: -Infinity });
  else if (type !== "pointermove" && control !== pointer.control && now - pointer.scrolledAt > REACTION_MS) {
    pointer.arrivedAt = now;
  }
  pointer.control = control;
  if (type === "pointerdown") isStray = now - pointer.arrivedAt < REACTION_MS;
}
for (const type of ["pointerover", "pointermove", "pointerdown"] as const) addEventListener(type, onPointer, true);
addEventListener("wheel", () => Object.assign(pointer, { scrolledAt: performance.now() }), { passive: true });
