import { type RefObject, useLayoutEffect, useRef } from "react";
import { isField } from "./fields.ts";

/**
 * Scroll anchoring. Safari has none, and the other browsers' own lets a text box slide away when something in view
 * grows above it. What a browser has already put right is left as it is.
 */

const scrolls = (element: Element) => /auto|scroll/.test(getComputedStyle(element).overflowY);
const isPinned = (element: Element) => /sticky|fixed|absolute/.test(getComputedStyle(element).position);

function isInView(element: Element, view: DOMRect): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > view.top && top < view.bottom;
}

function focusedField(scroller: Element, view: DOMRect): Element | undefined {
  const field = document.activeElement;
  if (!field || !isField(field) || !scroller.contains(field) || !isInView(field, view)) return undefined;
  for (let parent = field.parentElement; parent && parent !== scroller; parent = parent.parentElement) {
    if (scrolls(parent) || isPinned(parent)) return undefined;
  }
  return field;
}

/** The first element in view, then those around it, which stand in for it when it is replaced. */
function firstInView(parent: Element, view: DOMRect): Element[] {
  const first = [...parent.children].find((child) => isInView(child, view) && !isPinned(child));
  if (!first) return [];
  const isWhole = first.getBoundingClientRect().top >= view.top || scrolls(first);
  return isWhole ? [first] : [...firstInView(first, view), first];
}

function anchorsIn(scroller: Element): Element[] {
  if (!scrolls(scroller)) return [];
  const view = scroller.getBoundingClientRect();
  const field = focusedField(scroller, view);
  if (field) return [field];
  return scroller.scrollTop > 0 ? firstInView(scroller, view) : [];
}

/**
 * A ref for a scrolling element. When its content changes, the text box with the focus keeps its place on screen, or
 * else what is being read does.
 */
export function scrollAnchor(scroller: HTMLElement | null): (() => void) | undefined {
  if (!scroller) return undefined;
  let anchors: Array<{ element: Element; top: number }> = [];
  let scrollTop = 0;
  /** How far the scroller is made to scroll, though its content may end sooner. */
  let reach = 0;
  let frame = 0;

  const setReach = (next: number) => {
    reach = next;
    scroller.style.setProperty("--reach", reach > 0 ? `calc(100% + ${reach}px)` : "");
  };

  const restore = () => {
    const anchor = anchors.find(({ element }) => element.getClientRects().length > 0);
    if (!anchor) return;
    const scrolled = scroller.scrollTop - scrollTop;
    const drift = anchor.element.getBoundingClientRect().top - anchor.top;
    const shift = drift + scrolled;
    // Any scrolling but a part of the way after the anchor is the reader's, or the page's own.
    if (Math.abs(drift) < 1 || scrolled < Math.min(0, shift) || scrolled > Math.max(0, shift)) return;
    const wanted = Math.round(scrollTop + shift);
    if (wanted > scroller.scrollHeight - scroller.clientHeight) setReach(wanted);
    scroller.scrollTop = wanted;
  };

  const remember = () => {
    anchors = anchorsIn(scroller).map((element) => ({ element, top: element.getBoundingClientRect().top }));
    scrollTop = scroller.scrollTop;
    if (reach > Math.ceil(scrollTop)) setReach(Math.ceil(scrollTop));
  };

  const settle = () => {
    frame = 0;
    restore();
    remember();
  };

  const changes = new MutationObserver(() => {
    if (anchors.length > 0) frame ||= requestAnimationFrame(settle);
  });
  const resizes = new ResizeObserver(() => anchors.length > 0 && settle());
  const listening = new AbortController();
  scroller.dataset.scrollAnchor = "";
  changes.observe(scroller, { subtree: true, childList: true, characterData: true, attributes: true });
  resizes.observe(scroller);
  scroller.addEventListener("scroll", settle, { signal: listening.signal });
  for (const type of ["focusin", "focusout"]) scroller.addEventListener(type, remember, { signal: listening.signal });
  return () => {
    cancelAnimationFrame(frame);
    changes.disconnect();
    resizes.disconnect();
    listening.abort();
  };
}

/**
 * The same for a virtual list or board, whose anchors may no longer be drawn after a change. `topsWithin` computes
 * where the items in a range lie, by key, and `layout` changes its identity when they may have moved.
 */
export function useScrollAnchor(
  scroller: RefObject<HTMLElement | null>,
  layout: unknown,
  topsWithin: (from: number, to: number) => Map<unknown, number>,
): void {
  const before = useRef({ layout, height: 0, tops: new Map<unknown, number>() });
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const { scrollTop, scrollHeight: height, clientHeight } = element;
    if (layout !== before.current.layout && scrollTop > 0) {
      const farthest = Math.abs(height - before.current.height) + 5 * clientHeight;
      const after = topsWithin(scrollTop - farthest, scrollTop + farthest);
      const shifts = [...before.current.tops].flatMap(([key, top]) =>
        after.has(key) ? (after.get(key) ?? 0) - top : [],
      );
      // The median, since an item in view may itself have moved far away, and columns move apart.
      const shift = shifts.sort((a, b) => a - b)[shifts.length >> 1];
      if (shift) element.scrollTop += shift;
    }
    before.current = { layout, height, tops: topsWithin(element.scrollTop, element.scrollTop + clientHeight) };
  });
}
