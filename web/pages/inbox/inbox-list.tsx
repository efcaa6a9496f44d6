import { useEffect, useMemo, useRef } from "react";
import { navigate } from "wouter/use-browser-location";
import { reviewHref } from "#web/issue/open-issue.tsx";
import { ROW_HEIGHT } from "#web/issue/row.tsx";
import { usePreloaded } from "#web/review/queries.ts";
import { useAiming, useHeld } from "#web/ui/hold.ts";
import { useShortcuts } from "#web/ui/shortcuts.ts";
import { VirtualList, type VirtualListHandle } from "#web/ui/virtual-list.tsx";
import { asideShortcuts } from "./aside-controls.tsx";
import type { Entry } from "./entries.ts";
import { EntryRow } from "./entry-row.tsx";
import { KINDS } from "./kinds.ts";
import type { Queue } from "./queue.ts";

type Line = Entry | { key: string; count: number };

function withHeadings(entries: Entry[]): Line[] {
  const groups = new Set(entries.map(({ kind }) => KINDS[kind].group));
  return [...groups].flatMap((group) => {
    const members = entries.filter(({ kind }) => KINDS[kind].group === group);
    return [{ key: group, count: members.length }, ...members];
  });
}

interface ListProps {
  entries: Entry[];
  /** The keyboard's place. */
  queue: Queue;
  moveTo: (key: string) => void;
  aside: boolean;
}

export function InboxList({ entries, queue, moveTo, aside }: ListProps) {
  const list = useRef<VirtualListHandle>(null);
  const [aiming, aimHandlers] = useAiming();
  const held = useHeld(entries, aiming);
  const lines = useMemo(() => withHeadings(held), [held]);
  const current = queue.current ?? queue.successor;
  usePreloaded(current);
  // From here on the cursor stays with its entry when more urgent ones arrive.
  useEffect(() => {
    if (current && !queue.current && queue.placed) moveTo(current.key);
  });

  // Enter belongs to a focused link, such as the sidebar's that led here.
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!document.activeElement?.closest("aside, dialog")) frame.current?.focus();
  }, []);

  function step(by: 1 | -1): void {
    const target = current && entries[entries.indexOf(current) + by];
    if (!target) return;
    frame.current?.focus();
    moveTo(target.key);
    list.current?.scrollTo(lines.findIndex(({ key }) => key === target.key));
  }

  useShortcuts("Inbox", [
    { keys: ["j", "ArrowDown"], label: "Next item", repeats: true, run: () => step(1) },
    { keys: ["k", "ArrowUp"], label: "Previous item", repeats: true, run: () => step(-1) },
    { keys: ["Enter", "o"], label: "Open the item", run: () => current && navigate(reviewHref(current)) },
    ...(aside ? [] : asideShortcuts(current, () => {})),
  ]);

  return (
    <div ref={frame} tabIndex={-1} className="@container flex min-h-0 grow flex-col outline-none" {...aimHandlers}>
      <VirtualList ref={list} label="Inbox" items={lines} itemHeight={ROW_HEIGHT}>
        {(line) =>
          "count" in line ? (
            <h2 className="flex items-center gap-2 border-b bg-subtle px-4 font-medium" style={{ height: ROW_HEIGHT }}>
              {line.key} <span className="font-normal text-muted tabular-nums">{line.count}</span>
            </h2>
          ) : (
            <EntryRow entry={line} current={line.key === current?.key} aside={aside} />
          )
        }
      </VirtualList>
    </div>
  );
}
