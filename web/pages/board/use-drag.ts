import { type DndContextProps, MouseSensor, TouchSensor, useSensor, useSensors } from "@dnd-kit/core";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { warnIfJustMoved } from "#web/editing/move/just-moved.ts";
import { readWork } from "#web/editing/move/move.tsx";
import { pressWasStray } from "#web/ui/deliberate.ts";
import { chordOf } from "#web/ui/shortcuts.ts";
import { toast } from "#web/ui/toast.tsx";
import { ARROWS, nextGap } from "./arrow-keys.ts";
import { cardAt } from "./drag-source.tsx";
import type { Drag } from "./drops.ts";
import { COLUMN_HEADER, gapAt } from "./geometry.ts";
import { findCard, type Grid, rowAt, type Spot, sameCell } from "./lanes.ts";
import type { Viewport } from "./use-viewport.ts";

const MOUSE = { activationConstraint: { distance: 4 } };
/** A finger that moves at once scrolls the board. */
const TOUCH = { activationConstraint: { delay: 220, tolerance: 8 } };
const MODIFIERS = ["Shift", "Control", "Alt", "Meta"];
const AUTO_SCROLL = { threshold: { x: 0.12, y: 0.1 }, acceleration: 12, layoutShiftCompensation: false };

interface DragOptions {
  grid: Grid;
  viewport: Viewport;
  /** Whether a card can be placed within its own cell. */
  ordered: boolean;
  onStart: (drag: Drag) => void;
  /** A drag that was cancelled is over nothing. */
  onEnd: (drag: Drag) => void;
}

/**
 * dnd-kit supplies the pointer's gestures, the floating card and the scrolling. The target comes from the grid's geometry,
 * as most cards and cells are not drawn, and so the cost of a move does not grow with the board.
 */
export function useDrag({ grid, viewport, ordered, onStart, onEnd }: DragOptions) {
  const [drag, setDrag] = useState<Drag>();
  // Input can outrun rendering, and a drop must go by the very last of it.
  const latest = useRef<Drag>(undefined);
  const pointer = useRef({ x: 0, y: 0 });

  function update(next: Drag | undefined): void {
    latest.current = next;
    setDrag(next);
  }

  function hover(spot: Spot | undefined): void {
    const current = latest.current;
    if (!current) return;
    const over = spot && (ordered && sameCell(spot, current.from) ? spot : { ...spot, index: 0 });
    if (JSON.stringify(over) !== JSON.stringify(current.over)) update({ ...current, over });
  }

  function spotUnderPointer({ from }: Drag): Spot | undefined {
    const element = viewport.scroller.current;
    if (!element) return undefined;
    const { left, top, width, height } = element.getBoundingClientRect();
    const [x, y] = [pointer.current.x - left, pointer.current.y - top];
    if (x < 0 || y < 0 || x > width || y > height) return undefined;
    const { length } = grid.columns;
    const column = Math.min(Math.floor(((x + element.scrollLeft) / element.scrollWidth) * length), length - 1);
    const gap = gapAt(viewport.boxes, column, y + element.scrollTop - COLUMN_HEADER);
    // A column's heading hides some lane, and stands for the card's own.
    return y < COLUMN_HEADER && gap.lane !== from.lane ? { ...from, column } : gap;
  }

  function follow(): void {
    if (latest.current && !latest.current.byKeyboard) hover(spotUnderPointer(latest.current));
  }
  const onPointer = useEffectEvent(({ clientX: x, clientY: y }: PointerEvent) => {
    pointer.current = { x, y };
    follow();
  });

  function lift(target: EventTarget | null, byKeyboard: boolean): void {
    const card = cardAt(target);
    const from = card && findCard(grid, card.key, card.lane);
    const row = from && rowAt(grid, from);
    if (!from || !row || latest.current || warnIfJustMoved(row)) return;
    if (!byKeyboard && pressWasStray()) {
      toast(`${row.id} has only just come under the pointer. Look, then try again.`);
      return;
    }
    const seen = readWork(row);
    const started = { row, from, over: from, byKeyboard, seen };
    update(started);
    onStart(started);
    seen.then(
      (detail) => latest.current?.seen === seen && update({ ...latest.current, detail }),
      // The drop will meet the same failure, and report it.
      () => {},
    );
  }

  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const current = latest.current;
    const chord = chordOf(event);
    if (MODIFIERS.includes(event.key) || event.defaultPrevented) return;
    if (!current) {
      if (chord !== " " || !cardAt(event.target)) return;
      event.preventDefault();
      return lift(event.target, true);
    }
    // No shortcut may act on the board while a card is in the air.
    if (!chord.startsWith("mod+")) event.preventDefault();
    if (!current.byKeyboard) return;
    const step = ARROWS[chord];
    // Any other key means that the user has turned to something else, and the next space to a word.
    if (!step) return end(chord === " " || chord === "Enter");
    const gap = nextGap(grid, current.from, current.over ?? current.from, step, ordered);
    hover(gap);
    viewport.reveal(!ordered && sameCell(gap, current.from) ? current.from : gap);
  });
  /** A lifted card goes back when the user turns away from it. */
  const onLeave = useEffectEvent(
    ({ target }: Event) => (latest.current?.byKeyboard || target === window) && end(false),
  );
  useEffect(() => {
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    for (const type of ["pointermove", "pointerdown"] as const) addEventListener(type, onPointer, options);
    for (const type of ["blur", "pointerdown"]) addEventListener(type, onLeave, options);
    addEventListener("keydown", onKey, options);
    return () => listening.abort();
  }, []);

  function end(dropped: boolean): void {
    follow();
    const ended = latest.current;
    if (!ended) return;
    latest.current = undefined;
    const finish = () => {
      setDrag(undefined);
      onEnd(dropped ? ended : { ...ended, over: undefined });
    };
    // The click that ends a pointer's drag is yet to come, and would dismiss any dialog that the drop had opened.
    if (ended.byKeyboard) finish();
    else setTimeout(finish);
  }

  const context = {
    sensors: useSensors(useSensor(MouseSensor, MOUSE), useSensor(TouchSensor, TOUCH)),
    autoScroll: AUTO_SCROLL,
    onDragStart: ({ activatorEvent }) => lift(activatorEvent.target, false),
    onDragEnd: () => end(true),
    onDragCancel: () => end(false),
  } satisfies DndContextProps;
  return { drag, context, follow };
}
