import { useLayoutEffect, useMemo, useRef, useState } from "react";
import { useLocationProperty } from "wouter/use-browser-location";
import { openIssue, prefetchIssue } from "#web/issue/open-issue.tsx";
import { refOf } from "#web/live/issue-ref.ts";
import { getParam, hrefWith, useParam } from "#web/live/url.ts";
import type { Shortcut } from "#web/ui/shortcuts.ts";
import { endRange, selectUpTo } from "./triage/selection.ts";

interface CursorOptions<Item> {
  /** The key of the item's issue, if that is not the item's own key. An issue may be listed several times. */
  issueOf?: (item: Item) => string;
  /** The key of an issue that has been opened. The cursor goes there. */
  open?: string;
  /** Rests on the first item until it is moved. */
  startsOnFirst?: boolean;
  /** Whether a changed item has gone so far that the next step should start from where it was. */
  hasLeft?: (before: Item, now: Item) => boolean;
  onMove?: () => void;
}

/** What the page shows: its address, but for what is open on it. */
export const useView = () => useLocationProperty(() => hrefWith({ issue: null, item: null }));

/** Where an item stood: below another, or at an index if that one has gone too. */
export interface Place {
  index: number;
  below: string | undefined;
}

export const placeAt = (items: Array<{ key: string }>, index: number): Place => ({
  index,
  below: items[index - 1]?.key,
});

export const indexOfPlace = (others: Array<{ key: string }>, { index, below }: Place) =>
  others.findIndex(({ key }) => key === below) + 1 || Math.min(index, others.length);

/**
 * The keyboard's place among items, in any list and on the board. It stays with its item when others come and go.
 * When the item itself goes, the next step starts from the gap.
 */
export function useCursor<Item extends { key: string }>(items: Item[], options: CursorOptions<Item> = {}) {
  const { issueOf = ({ key }) => key, open = "", startsOnFirst, hasLeft, onMove } = options;
  const [target, setTarget] = useState<{ issue: string; key?: string }>({ issue: open });
  /** Counts the requests to bring the item into view. */
  const [shown, setShown] = useState(0);
  const show = () => setShown((count) => count + 1);

  function moveTo(item: Item | undefined): void {
    setTarget({ issue: item ? issueOf(item) : "", key: item?.key });
    onMove?.();
  }

  const search = useParam("q");
  const [seen, setSeen] = useState({ open, search });
  if (seen.open !== open || seen.search !== search) {
    setSeen({ open, search });
    if (search && search !== seen.search) moveTo(undefined);
    else if (open && open !== target.issue) {
      setTarget({ issue: open });
      onMove?.();
    }
  }

  const index = useMemo(() => {
    if (!target.issue) return startsOnFirst ? 0 : -1;
    const exact = items.findIndex(({ key }) => key === target.key);
    return exact >= 0 ? exact : items.findIndex((item) => issueOf(item) === target.issue);
  }, [items, target]);
  const current = items[index];

  const view = useView();
  const remembered = useRef<Place & { item: Item; target: unknown; view: string }>(undefined);
  const before = remembered.current;
  const stood = before?.target === target && before.view === view && target.issue ? before : undefined;
  const gap = stood && (!current || hasLeft?.(stood.item, current)) ? stood : undefined;
  useLayoutEffect(() => {
    if (current && !gap) remembered.current = { ...placeAt(items, index), item: current, target, view };
  });

  function neighbours(): [Item | undefined, Item | undefined] {
    if (!gap) return [items[index - 1], items[index + 1]];
    const others = items.filter((item) => item !== current);
    const at = indexOfPlace(others, gap);
    return [others[at - 1], others[at]];
  }
  const [previous, next] = neighbours();

  /** A move by key, which an open panel follows. */
  function stepTo(item: Item | undefined, selecting = false): void {
    if (!item) return;
    if (selecting) selectUpTo(issueOf(item));
    else endRange();
    moveTo(item);
    show();
    if (getParam("issue")) openIssue(refOf(issueOf(item)), { replace: true });
    else prefetchIssue(refOf(issueOf(item)));
  }

  /** What a step may lead to, the best first. From a gap at an end, either direction will do. */
  function candidates(by: 1 | -1): Item[] {
    const [ahead, behind] = by > 0 ? [next, previous] : [previous, next];
    return [ahead, gap && behind].filter((item) => item !== undefined);
  }

  return {
    current,
    index,
    /** The item that steps start from, as it was before it left. */
    origin: gap?.item ?? current,
    /** The key of the current issue, unless the panel shows another. */
    issue: current && (!open || open === target.issue) ? issueOf(current) : undefined,
    previous,
    next,
    shown,
    candidates,
    moveTo,
    stepTo,
    show,
  };
}

export type Cursor<Item extends { key: string }> = ReturnType<typeof useCursor<Item>>;

type Step = (by: 1 | -1, selecting?: boolean) => void;

export const stepKeys = (noun: string, step: Step, arrows = true): Shortcut[] => [
  { keys: arrows ? ["j", "ArrowDown"] : ["j"], label: `Next ${noun}`, repeats: true, run: () => step(1) },
  { keys: arrows ? ["k", "ArrowUp"] : ["k"], label: `Previous ${noun}`, repeats: true, run: () => step(-1) },
];

export const selectionKeys = (step: Step): Shortcut[] => [
  { keys: ["J", "shift+ArrowDown"], label: "Select downwards", repeats: true, run: () => step(1, true) },
  { keys: ["K", "shift+ArrowUp"], label: "Select upwards", repeats: true, run: () => step(-1, true) },
];

export const openKey = (label: string, run: () => void): Shortcut => ({ keys: ["Enter", "o"], label, run });
