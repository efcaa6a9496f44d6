import { type KeyboardEvent, type PointerEvent, useMemo, useRef, useState } from "react";
import { getChangeKey } from "react-diff-view";
import { flushSync } from "react-dom";
import type { FileDiff } from "#shared/review.ts";
import { changesOf, quoteOf } from "./lines.ts";

/** Adds a quote to the reason, in place of an earlier one that it extends. */
export type OnQuote = (quote: string, replaces?: string) => void;

function keyAt(node: EventTarget | null | undefined, cell: string): string | undefined {
  const element = node instanceof Text ? node.parentElement : node;
  return element instanceof Element ? element.closest<HTMLElement>(cell)?.dataset.changeKey : undefined;
}

function between(file: FileDiff, ends: string[]) {
  const changes = file.hunks.flatMap(changesOf);
  const isEnd = (change: (typeof changes)[number]) => ends.includes(getChangeKey(change));
  return changes.slice(changes.findIndex(isEnd), changes.findLastIndex(isEnd) + 1);
}

/**
 * A click, drag or Shift-click on line numbers quotes those lines at once.
 * Selected code may be meant for the clipboard, so it is only offered as a quote; so are lines chosen by arrow keys.
 */
export function useLineSelection(file: FileDiff, onQuote: OnQuote) {
  const [ends, setEnds] = useState<[string, string] | null>(null);
  const [offered, setOffered] = useState(false);
  const gesture = useRef({ dragging: false, quote: "" });
  const changes = useMemo(() => (ends ? between(file, ends) : []), [file, ends]);
  const keys = useMemo(() => changes.map(getChangeKey), [changes]);

  function quote(range = ends) {
    if (!range) return;
    const text = quoteOf(file.path, between(file, range));
    onQuote(text, gesture.current.quote);
    gesture.current = { dragging: false, quote: text };
    setOffered(false);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const all = file.hunks.flatMap(changesOf).map(getChangeKey);
    const key = all[ends ? all.indexOf(ends[1]) + step : 0];
    if (!key) return;
    gesture.current.quote = "";
    flushSync(() => {
      setEnds([event.shiftKey && ends ? ends[0] : key, key]);
      setOffered(true);
    });
    const line = event.currentTarget.closest("section")?.querySelector(`td[data-change-key=${key}]`);
    line?.scrollIntoView({ block: "center" });
  }

  const handlers = {
    onPointerDown({ target, button, shiftKey }: PointerEvent) {
      const key = keyAt(target, ".diff-gutter");
      if (!key || button !== 0) return;
      const extending = shiftKey && ends;
      gesture.current = { dragging: true, quote: extending ? gesture.current.quote : "" };
      setEnds([extending ? ends[0] : key, key]);
    },
    onPointerOver({ target, buttons }: PointerEvent) {
      const key = keyAt(target, "td");
      if (buttons === 0) gesture.current.dragging = false;
      if (gesture.current.dragging && key && ends) setEnds([ends[0], key]);
    },
    onPointerUp({ currentTarget }: PointerEvent) {
      if (gesture.current.dragging) return quote();
      const selection = getSelection();
      const inside = selection && !selection.isCollapsed && currentTarget.contains(selection.anchorNode);
      const [from, to] = [selection?.anchorNode, selection?.focusNode].map((node) => keyAt(node, "td"));
      gesture.current.quote = "";
      setEnds(inside && from && to ? [from, to] : null);
      setOffered(Boolean(inside && from && to));
    },
  };
  return { keys, offered, quote: () => quote(), handlers, onKeyDown };
}
