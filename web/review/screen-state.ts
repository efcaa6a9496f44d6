import { createContext, use } from "react";
import { type StoreApi, useStore } from "zustand";
import type { CodeVersion } from "#shared/review.ts";
import type { Anchor } from "#shared/threads.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import type { LineRange } from "./diff/lines.ts";

/** What the parts of one review screen share. A file is named by its key, and a line by the diff viewer's. */

/** The line at the top of the screen, or else the file. */
export interface Position {
  file: string;
  line?: { key: string; text: string };
  offset: number;
}

/** How the reader has left the code. It lasts for one round of review. */
export interface Reading {
  /** A scope by its label, or a commit, and the code that it was picked in. */
  picked?: { label?: string; sha?: string; version: CodeVersion };
  /** True for folded. The other files are as they start. */
  folds: Record<string, boolean>;
  /** The unchanged lines that are shown. */
  expanded: Record<string, LineRange[]>;
  rendered: Record<string, boolean>;
  position?: Position;
}

/** Something to bring into view, once it is drawn. */
export interface Target {
  /** Empty for the threads that stand above the files. */
  file: string;
  /** The line to draw, by its number after the change, and the element there. */
  line?: number;
  selector?: string;
  /** From the top of the screen. By default it is scrolled only if need be. */
  offset?: number;
  focus?: boolean;
}

export interface ScreenState extends Reading {
  /** `ends` are the first and the last line that were chosen. */
  cursor?: { file: string; ends?: [string, string] };
  target?: Target;
  /** The remark whose box is open even while it is empty. */
  editing?: Anchor;
  fullWindow: boolean;
  /** While a remark's box has the focus. */
  typing: boolean;
  /** The thread or draft that was last asked for. Each request is a new object. */
  wanted?: { note: string };
  /** Undefined while the search box is closed. */
  search?: string;
}

export type ScreenStore = StoreApi<ScreenState>;

/** Adds a quote to the reason, in place of an earlier one that it extends. */
export type OnQuote = (quote: string, replaces?: string) => void;

export interface Screen {
  issue: IssueRef;
  store: ScreenStore;
  /** Remarks need a verdict to go with. */
  inReview: boolean;
  /** False beside an issue's panel, where a key would be ambiguous. */
  hasKeys: boolean;
  checkout: string | null;
  onQuote: OnQuote;
}

export const ScreenContext = createContext<Screen | undefined>(undefined);

export function useScreen(): Screen {
  const screen = use(ScreenContext);
  if (!screen) throw new Error("This belongs inside the review screen.");
  return screen;
}

export const useScreenState = <Part>(select: (state: ScreenState) => Part) => useStore(useScreen().store, select);

export const setFolded = (store: ScreenStore, file: string, folded: boolean) =>
  store.setState(({ folds }) => ({ folds: { ...folds, [file]: folded } }));

export const expand = (store: ScreenStore, file: string, range: LineRange) =>
  store.setState(({ expanded }) => ({ expanded: { ...expanded, [file]: [...(expanded[file] ?? []), range] } }));

/** Gives the keys back to the screen. */
export const leaveBox = (box: Element | null) =>
  box?.closest<HTMLElement>("[data-scroller]")?.focus({ preventScroll: true });
