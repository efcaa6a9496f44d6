import { useEffect, useMemo } from "react";
import { createStore } from "zustand";
import type { Detail } from "#shared/api.ts";
import type { StoredName } from "#shared/stored.ts";
import { type IssueRef, keyOf } from "#web/live/issue-ref.ts";
import { readStored, writeStored } from "#web/live/stored.ts";
import type { Reading, ScreenState, ScreenStore } from "./screen-state.ts";

const FORMAT = 1;
const SAVE_AFTER_MS = 500;
const UNREAD: Reading = { folds: {}, expanded: {}, rendered: {} };

const readingOf = ({ picked, folds, expanded, rendered, position }: ScreenState): Reading => ({
  folds,
  expanded,
  rendered,
  picked,
  position,
});

function load(name: StoredName, round: string): Reading {
  const stored = JSON.parse(readStored(name) || "{}");
  return stored.format === FORMAT && stored.round === round ? stored.reading : UNREAD;
}

/** The screen's state. It begins as the reader last left it, unless the work has been submitted again since. */
export function useScreenStore(issue: IssueRef, { events }: Detail): ScreenStore {
  const name: StoredName = `reading:${keyOf(issue)}`;
  const round = events.findLast(({ kind }) => kind === "review")?.id ?? "";
  const store = useMemo(
    () => createStore<ScreenState>(() => ({ ...load(name, round), fullWindow: false, typing: false })),
    [name, round],
  );

  useEffect(() => {
    const encode = () => JSON.stringify({ format: FORMAT, round, reading: readingOf(store.getState()) });
    let saved = encode();
    let timer = 0;
    function save() {
      clearTimeout(timer);
      const now = encode();
      if (now !== saved) writeStored(name, now);
      saved = now;
    }
    const unsubscribe = store.subscribe(() => {
      clearTimeout(timer);
      timer = window.setTimeout(save, SAVE_AFTER_MS);
    });
    addEventListener("pagehide", save);
    return () => {
      unsubscribe();
      removeEventListener("pagehide", save);
      save();
    };
  }, [store, name, round]);
  return store;
}
