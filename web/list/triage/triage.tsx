import { Copy, Ellipsis, Plus, X } from "lucide-react";
import { type MouseEvent, type ReactNode, useLayoutEffect, useMemo } from "react";
import { Button, IconButton } from "#web/ui/button.tsx";
import { Picker } from "#web/ui/picker.tsx";
import { useShortcuts } from "#web/ui/shortcuts.ts";
import { copyList } from "./copy-list.ts";
import { createIssue, MAIN_ACTIONS, TRIAGE_ACTIONS } from "./keys.ts";
import { type Offer, select, selectUpTo, toggleSelected, useIsSelected, useSelection } from "./selection.ts";

const COPIES = [
  { keys: [], label: "Copy the list as Markdown", run: () => copyList("Markdown") },
  { keys: [], label: "Copy the list as CSV", run: () => copyList("CSV") },
];

const clear = () => select([]);

/** Props for a `Picker` that runs one of these actions. */
const menuOf = (actions: Array<{ label: string; run: () => void }>) => ({
  options: () => actions.map(({ label }) => ({ value: label, label })),
  onPick: (picked: string) => actions.find(({ label }) => label === picked)?.run(),
});

function SelectionBar({ count }: { count: number }) {
  useShortcuts("List", [{ keys: ["Escape"], label: "Clear the selection", run: clear }]);
  return (
    <div
      role="toolbar"
      aria-label="Selection"
      className="flex shrink-0 flex-wrap items-center justify-center gap-0.5 border-t bg-subtle px-2 py-1.5"
    >
      <span role="status" className="px-2 text-center font-medium tabular-nums max-sm:w-full">
        {count.toLocaleString("en")} selected
      </span>
      {MAIN_ACTIONS.map(({ keys, name, label, run }) => (
        <Button key={name} variant="quiet" className="max-sm:px-1.5" title={`${label} (${keys})`} onClick={run}>
          {name}
        </Button>
      ))}
      <Picker
        label="More actions"
        icon={Ellipsis}
        {...menuOf([...TRIAGE_ACTIONS.slice(MAIN_ACTIONS.length), ...COPIES])}
      />
      <IconButton icon={X} label="Clear the selection" onClick={clear} />
    </div>
  );
}

/** Lets the triage keys work on a page's issues. Put it below them: it shows a bar while any are selected. */
export function Triage({ rows, all, current, onAct }: Offer) {
  const keys = useSelection((selection) => selection.keys);
  const count = useMemo(
    () => keys.size && new Set(rows.map(({ key }) => key).filter((key) => keys.has(key))).size,
    [rows, keys],
  );
  useLayoutEffect(() => useSelection.setState({ offer: { rows, all, current, onAct } }), [rows, all, current, onAct]);
  useLayoutEffect(() => () => useSelection.setState({ offer: undefined, keys: new Set(), anchor: undefined }), []);
  useShortcuts("List", [
    { keys: ["x"], label: "Select or deselect the issue", run: () => current && toggleSelected(current) },
    { keys: ["mod+a"], label: "Select all", run: () => select(rows.map(({ key }) => key)) },
    ...COPIES,
  ]);
  return count > 0 && <SelectionBar count={count} />;
}

/** Gives a row a checkbox at its left edge. A Shift-click selects a range. */
export function Selectable({ issue, children }: { issue: { key: string; id: string }; children: ReactNode }) {
  const selected = useIsSelected(issue.key);
  function extend(event: MouseEvent): void {
    if (!event.shiftKey) return;
    if (!(event.target instanceof HTMLInputElement)) event.preventDefault();
    event.stopPropagation();
    selectUpTo(issue.key);
  }
  return (
    <div
      data-selected={selected || undefined}
      className="group/row relative select-none data-selected:bg-accent-soft"
      onClickCapture={extend}
    >
      {children}
      {/* The keyboard has x, and its other keys would stop working if the box took the focus. */}
      <label className="absolute inset-y-0 left-0 flex w-7 cursor-pointer justify-center pt-3">
        <input
          type="checkbox"
          tabIndex={-1}
          aria-label={`Select ${issue.id}`}
          checked={selected}
          onChange={({ nativeEvent }) =>
            (nativeEvent instanceof window.MouseEvent && nativeEvent.shiftKey) || toggleSelected(issue.key)
          }
          onFocus={({ target }) => target.blur()}
          className="size-3.25 cursor-pointer opacity-0 pointer-coarse:opacity-100 checked:opacity-100 group-hover/row:opacity-100"
        />
      </label>
    </div>
  );
}

/** For a page's header. */
export function ListActions() {
  return (
    <>
      <Picker label="Copy the list" icon={Copy} {...menuOf(COPIES)} />
      <IconButton icon={Plus} label="New issue" variant="secondary" className="ml-1" onClick={createIssue} />
    </>
  );
}
