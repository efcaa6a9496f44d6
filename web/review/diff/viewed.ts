import { useCallback, useMemo } from "react";
import { keyOf } from "#web/live/issue-ref.ts";
import { readStored, useStored, writeStored } from "#web/live/stored.ts";
import { useScreen } from "#web/review/screen-state.ts";
import type { ShownFile } from "./shown-files.ts";

/** Marks on versions that are gone stay until newer ones push them out. */
const MOST_MARKS = 5000;

export type SetViewed = (file: ShownFile, isViewed: boolean) => void;

/** A mark is on a file's digest, and so lapses when the file changes. */
export function useViewed(): [Set<string>, SetViewed] {
  const { issue, store } = useScreen();
  const name = `viewed:${keyOf(issue)}` as const;
  const [stored] = useStored(name);
  const setViewed = useCallback<SetViewed>(
    ({ key, viewedAs }, isViewed) => {
      const others = readStored(name)
        .split(" ")
        .filter((mark) => mark && mark !== viewedAs);
      writeStored(name, [...others, ...(isViewed ? [viewedAs] : [])].slice(-MOST_MARKS).join(" "));
      store.setState(({ folds: { [key]: _, ...folds } }) => ({ folds }));
    },
    [name, store],
  );
  return [useMemo(() => new Set(stored.split(" ")), [stored]), setViewed];
}
