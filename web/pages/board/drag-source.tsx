import { useDraggable } from "@dnd-kit/core";
import type { ReactNode, SyntheticEvent } from "react";

/** Which card: with several labels, an issue has one in each of their lanes. */
export interface CardRef {
  key: string;
  lane: string;
}

export const DRAG_HELP = "drag-help";

export function cardAt(target: EventTarget | null): (CardRef & { link: HTMLElement }) | undefined {
  const link = target instanceof Element ? target.closest("a") : null;
  const { card: key, lane = "" } = link?.closest("li")?.dataset ?? {};
  return link && key ? { key, lane, link } : undefined;
}

/**
 * One draggable stands for whichever card a gesture begins on.
 * dnd-kit redraws every draggable when the board scrolls under a drag.
 */
export function DragSource({ children }: { children: ReactNode }) {
  const { setNodeRef, listeners = {} } = useDraggable({ id: "card" });
  const forward = (name: string) => (event: SyntheticEvent) => {
    const card = cardAt(event.target);
    if (!card) return;
    setNodeRef(card.link);
    listeners[name]?.(event);
  };
  return (
    <div className="relative grow" {...Object.fromEntries(Object.keys(listeners).map((name) => [name, forward(name)]))}>
      {children}
      <p id={DRAG_HELP} hidden>
        Press Space to pick up this card, the arrow keys to move it, and Space to drop it or Escape to cancel.
      </p>
    </div>
  );
}
