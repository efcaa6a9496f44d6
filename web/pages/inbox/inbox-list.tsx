import { useEffect, useMemo, useRef } from "react";
import { navigate } from "wouter/use-browser-location";
import { reviewHref } from "#web/issue/open-issue.tsx";
import { ROW_HEIGHT } from "#web/issue/row.tsx";
import { openKey, stepKeys } from "#web/list/cursor.ts";
import { useCursorList } from "#web/list/cursor-list.ts";
import { usePreloaded } from "#web/review/queries.ts";
import { useAiming, useHeld } from "#web/ui/hold-still.ts";
import { useShortcuts } from "#web/ui/shortcuts.ts";
import { VirtualList } from "#web/ui/virtual-list.tsx";
import type { Entry } from "./entries.ts";
import { EntryRow } from "./entry-row.tsx";
import { KINDS } from "./kinds.ts";
import type { Queue } from "./queue.ts";
import { snoozeShortcuts } from "./snooze-controls.tsx";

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
  snoozed: boolean;
}

export function InboxList({ entries, queue, snoozed }: ListProps) {
  const [aiming, aimHandlers] = useAiming();
  const held = useHeld(entries, aiming);
  const lines = useMemo(() => withHeadings(held), [held]);
  const { step, listProps } = useCursorList(queue, lines, (line): line is Entry => !("count" in line));
  const current = queue.current ?? queue.successor;
  usePreloaded(current);
  // The cursor is always on an entry, also once its own has been dealt with.
  useEffect(() => {
    if (current && current !== queue.origin) queue.moveTo(current);
  });

  // Enter belongs to a focused link, such as the sidebar's that led here.
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!document.activeElement?.closest("aside, dialog")) frame.current?.focus();
  }, []);

  useShortcuts("Inbox", [
    ...stepKeys("item", step),
    openKey("Open the item", () => current && navigate(reviewHref(current))),
    ...(snoozed ? [] : snoozeShortcuts(current, () => {})),
  ]);

  return (
    <div ref={frame} tabIndex={-1} className="@container flex min-h-0 grow flex-col outline-none" {...aimHandlers}>
      <VirtualList {...listProps} label="Inbox" itemHeight={ROW_HEIGHT}>
        {(line) =>
          "count" in line ? (
            <h2 className="flex items-center gap-2 border-b bg-subtle px-4 font-medium" style={{ height: ROW_HEIGHT }}>
              {line.key} <span className="font-normal text-muted tabular-nums">{line.count}</span>
            </h2>
          ) : (
            <EntryRow entry={line} current={line.key === current?.key} snoozed={snoozed} />
          )
        }
      </VirtualList>
    </div>
  );
}
