import { type RefObject, useEffect, useLayoutEffect } from "react";
import { getChangeKey } from "react-diff-view";
import { lineAfter } from "#web/issue/blocks.ts";
import { type Position, type Target, useScreen } from "#web/review/screen-state.ts";
import { changesOf } from "./lines.ts";
import { HEADINGS_PX } from "./reveal.ts";
import type { ShownFile } from "./shown-files.ts";

/** Where the reader is in the diff. */

export const lineSelector = (key: string) => `td[data-change-key=${key}]`;

/** As `Line.at`, from the viewer's key of a line: a letter, and its number after the change if it is new, else before. */
export function placeOfKey({ blocks }: ShownFile, key: string): number {
  const number = Number(key.slice(1));
  if (key.startsWith("I")) return number;
  return key.startsWith("D")
    ? (blocks.findLast(({ before }) => before <= number)?.after ?? 1) - 0.5
    : lineAfter(blocks, number);
}

function readPosition(list: Element, scroller: Element): Position | undefined {
  const { top } = scroller.getBoundingClientRect();
  const isShown = (element: Element) => element.getBoundingClientRect().bottom > top + HEADINGS_PX;
  const section = [...list.querySelectorAll<HTMLElement>("[data-file]")].find(isShown);
  if (!section || scroller.scrollTop === 0) return undefined;
  const cell = [...section.querySelectorAll<HTMLElement>("td.diff-code[data-change-key]")].find(isShown);
  const line = cell && { key: cell.dataset.changeKey ?? "", text: cell.textContent.slice(0, 200) };
  return { file: section.dataset.file ?? "", line, offset: (cell ?? section).getBoundingClientRect().top - top };
}

/** The code may have changed since, so the line is looked for by its text. */
function targetOf({ line, offset }: Position, file: ShownFile): Target {
  if (!line) return { file: file.key, offset };
  const was = placeOfKey(file, line.key);
  const [same] = file.hunks
    .flatMap(changesOf)
    .filter((change) => getChangeKey(change)[0] === line.key[0] && (change.content || " ").slice(0, 200) === line.text)
    .sort((a, b) => Math.abs(a.at - was) - Math.abs(b.at - was));
  const key = same && line.key[0] !== "N" ? getChangeKey(same) : line.key;
  return { file: file.key, line: key === line.key ? was : same?.at, selector: lineSelector(key), offset };
}

/** Notes the position as the reader scrolls, and goes back to it at first and whenever the files or their `layout` change. */
export function useKeptPosition(list: RefObject<HTMLElement | null>, files: ShownFile[], layout: string): void {
  const { store } = useScreen();
  useEffect(() => {
    const scroller = list.current?.closest("[data-scroller]");
    function note(): void {
      if (list.current && scroller && !store.getState().target)
        store.setState({ position: readPosition(list.current, scroller) });
    }
    scroller?.addEventListener("scroll", note);
    const unsubscribe = store.subscribe((now, before) => before.target && !now.target && note());
    return () => {
      scroller?.removeEventListener("scroll", note);
      unsubscribe();
    };
  }, [list, store]);

  useLayoutEffect(() => {
    const { position, target } = store.getState();
    const file = files.find(({ key }) => key === position?.file);
    if (position && file && !target) store.setState({ target: targetOf(position, file) });
  }, [store, files, layout]);
}
