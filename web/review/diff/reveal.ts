import { type RefObject, useLayoutEffect, useRef } from "react";
import { type Target, useScreen, useScreenState } from "#web/review/screen-state.ts";
import { drawWhatIsNear } from "./near.tsx";

/** The toolbar and a file's heading stay at the top, and on a narrow screen the verdict at the bottom. */
export const TOOLBAR_PX = 40;
export const HEADINGS_PX = TOOLBAR_PX + 34;
const VERDICT_PX = 150;

const MOST_PASSES = 5;

/** Scrolls to the element, and returns a function that puts it back there when the heights around it have changed. */
function scrollTo(element: Element, scroller: Element, offset: number | undefined): () => void {
  const view = scroller.getBoundingClientRect();
  const { top, bottom } = element.getBoundingClientRect();
  const isInView = top >= view.top + HEADINGS_PX && bottom <= view.bottom - VERDICT_PX;
  const wanted = offset === undefined && isInView ? top : view.top + (offset ?? view.height / 3);
  const align = () => {
    if (element.isConnected) scroller.scrollTop += element.getBoundingClientRect().top - wanted;
  };
  align();
  return align;
}

function focus(element: HTMLElement): void {
  const box = element.matches("[data-draft]") ? element.querySelector("textarea") : null;
  (box ?? element.querySelector<HTMLElement>("[data-heading]") ?? element).focus({ preventScroll: true });
  box?.setSelectionRange(box.value.length, box.value.length);
}

/** Scrolls to the screen's target once this file has drawn it, and returns that target until then. */
export function useReveal(ref: RefObject<HTMLElement | null>, file: string, isLoading = false): Target | undefined {
  const { store } = useScreen();
  const target = useScreenState(({ target }) => (target?.file === file ? target : undefined));
  const reached = useRef<Target>(undefined);
  useLayoutEffect(() => {
    const scroller = ref.current?.closest("[data-scroller]");
    if (!target || target === reached.current || !ref.current || !scroller) return;
    const element = target.selector ? ref.current.querySelector<HTMLElement>(target.selector) : ref.current;
    if (!element && isLoading) return;
    reached.current = target;
    const align = scrollTo(element ?? ref.current, scroller, element ? target.offset : TOOLBAR_PX);
    if (target.focus && element) focus(element);
    // What stands around it had only an estimated height. This is still before the next paint.
    requestAnimationFrame(() => {
      if (store.getState().target !== target) return;
      align();
      for (let pass = 0; pass < MOST_PASSES && drawWhatIsNear(scroller); pass++) align();
      store.setState({ target: undefined });
    });
  });
  return target;
}
