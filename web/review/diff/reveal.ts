import { type RefObject, useLayoutEffect } from "react";
import { type Target, useScreen, useScreenState } from "#web/review/screen-state.ts";

/** The toolbar and a file's heading stay at the top, and on a narrow screen the verdict at the bottom. */
export const TOOLBAR_PX = 40;
export const HEADINGS_PX = TOOLBAR_PX + 34;
const VERDICT_PX = 150;

function scrollTo(element: Element, offset: number | undefined): void {
  const scroller = element.closest("[data-scroller]");
  if (!scroller) return;
  const view = scroller.getBoundingClientRect();
  const { top, bottom } = element.getBoundingClientRect();
  const isInView = top >= view.top + HEADINGS_PX && bottom <= view.bottom - VERDICT_PX;
  if (offset !== undefined || !isInView) scroller.scrollTop += top - view.top - (offset ?? view.height / 3);
}

/** Scrolls to the screen's target once this file has drawn it, and returns that target until then. */
export function useReveal(ref: RefObject<HTMLElement | null>, file: string, isLoading = false): Target | undefined {
  const { store } = useScreen();
  const target = useScreenState(({ target }) => (target?.file === file ? target : undefined));
  useLayoutEffect(() => {
    if (!target || !ref.current) return;
    const element = target.selector ? ref.current.querySelector<HTMLElement>(target.selector) : ref.current;
    if (!element && isLoading) return;
    scrollTo(element ?? ref.current, element ? target.offset : TOOLBAR_PX);
    const box = element?.matches("[data-draft]") ? element.querySelector("textarea") : undefined;
    if (target.focus)
      (box ?? element?.querySelector<HTMLElement>("[data-heading]") ?? element)?.focus({ preventScroll: true });
    box?.setSelectionRange(box.value.length, box.value.length);
    store.setState({ target: undefined });
  });
  return target;
}
