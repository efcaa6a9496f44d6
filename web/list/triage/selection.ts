import { create } from "zustand";
import { rowOf } from "#web/live/hooks.ts";
import { refOf } from "#web/live/issue-ref.ts";
import { type IssueRow, useLive } from "#web/live/store.ts";
import { getParam } from "#web/live/url.ts";

/** What a page offers for triage. */
export interface Offer {
  /** The issues that it lists, in the order on screen. Only these can be selected and changed together. */
  rows: IssueRow[];
  /** What a copy of the list holds, if the page counts more issues than it shows. */
  all?: IssueRow[];
  /** The key of the issue under its keyboard cursor. */
  current?: string;
  /** Called as an action begins on `current` alone, which may be about to move. */
  onAct?: () => void;
}

interface Selection {
  keys: ReadonlySet<string>;
  /** Where a range begins, and what was selected before it did. */
  anchor?: { key: string; kept: ReadonlySet<string> };
  offer?: Offer;
}

/** Issues are selected by key, so no live change can shift the selection to others. */
export const useSelection = create<Selection>(() => ({ keys: new Set() }));

export const useIsSelected = (key: string) => useSelection(({ keys }) => keys.has(key));

export function select(keys: string[]): void {
  useSelection.setState({ keys: new Set(keys), anchor: undefined });
}

export function toggleSelected(key: string): void {
  const keys = new Set(useSelection.getState().keys);
  if (!keys.delete(key)) keys.add(key);
  useSelection.setState({ keys, anchor: { key, kept: keys } });
}

/** Selects from the last issue that was toggled, or else from the cursor, up to this one. */
export function selectUpTo(key: string): void {
  const { keys, anchor: known, offer } = useSelection.getState();
  const listed = offer?.rows.map((row) => row.key) ?? [];
  const start = [known?.key, offer?.current].find((candidate) => candidate && listed.includes(candidate)) ?? key;
  const anchor = known?.key === start ? known : { key: start, kept: keys };
  const [from = 0, to = 0] = [listed.indexOf(start), listed.indexOf(key)].sort((a, b) => a - b);
  useSelection.setState({ keys: new Set([...anchor.kept, ...listed.slice(from, to + 1)]), anchor });
}

/** After the cursor has moved without Shift, the next range starts from the cursor. */
export const endRange = () => useSelection.setState({ anchor: undefined });

/** Each once, and as it is on screen now. */
function rowsFor(keys: string[]): IssueRow[] {
  return [...new Set(keys)].flatMap((key) => rowOf(useLive.getState(), refOf(key)) ?? []);
}

export function listedRows(): IssueRow[] {
  const { offer } = useSelection.getState();
  return rowsFor((offer?.all ?? offer?.rows)?.map((row) => row.key) ?? []);
}

export function selectedRows(): IssueRow[] {
  const { keys, offer } = useSelection.getState();
  if (!offer || keys.size === 0) return [];
  return rowsFor(offer.rows.map((row) => row.key).filter((key) => keys.has(key)));
}

/** What an action applies to: the selection, else the issue under the cursor, else the one in the panel. */
export function takeTargets(): IssueRow[] {
  const selected = selectedRows();
  if (selected.length > 0) return selected;
  const { offer } = useSelection.getState();
  if (offer?.current) offer.onAct?.();
  return rowsFor([offer?.current ?? getParam("issue")]);
}
