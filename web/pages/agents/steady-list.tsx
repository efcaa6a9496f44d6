import { ArrowUp } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { stepKeys, useCursor } from "#web/list/cursor.ts";
import { useCursorList } from "#web/list/cursor-list.ts";
import { keyOf } from "#web/live/issue-ref.ts";
import { Button } from "#web/ui/button.tsx";
import { useAiming, useHeld } from "#web/ui/hold-still.ts";
import { useShortcuts } from "#web/ui/shortcuts.ts";
import { VirtualList } from "#web/ui/virtual-list.tsx";

interface SteadyListProps<Item> {
  label: string;
  /** Newest first. */
  items: Item[];
  itemHeight: number;
  children: (item: Item) => ReactNode;
}

/** A list that grows at the top. While the reader is further down, or on a link by key or pointer, it holds still. */
export function SteadyList<Item extends { key: string; project: string; issue: string }>({
  items,
  ...rest
}: SteadyListProps<Item>) {
  const [scrolled, setScrolled] = useState(false);
  const [aiming, aimHandlers] = useAiming();
  const [keyed, setKeyed] = useState(false);
  const reading = scrolled || keyed;
  const shown = useHeld(items, reading || aiming);
  const heldKeys = useMemo(() => new Set(reading ? shown.map(({ key }) => key) : []), [shown, reading]);
  const fresh = reading ? items.filter(({ key }) => !heldKeys.has(key)).length : 0;
  const cursor = useCursor(shown, { issueOf: ({ project, issue }) => keyOf({ project, id: issue }) });
  const { list, step, listProps } = useCursorList(cursor, shown);

  function showNewest(): void {
    setKeyed(false);
    cursor.moveTo(undefined);
    list.current?.scrollTo(0, "start");
  }
  // The arrows are left to scroll the cards beside the list.
  useShortcuts(rest.label, [
    ...stepKeys("entry", step, false),
    { keys: ["t"], label: "Show the newest", run: showNewest },
  ]);

  return (
    <div className="relative flex min-h-0 grow flex-col">
      <div
        className="contents"
        {...aimHandlers}
        onFocusCapture={({ target }) => setKeyed(target.matches(":focus-visible"))}
        onBlurCapture={() => setKeyed(false)}
        onScrollCapture={({ target }) => target instanceof Element && setScrolled(target.scrollTop > 0)}
      >
        <VirtualList {...listProps} {...rest} />
      </div>
      {fresh > 0 && (
        <Button
          variant="primary"
          icon={ArrowUp}
          className="absolute top-2 self-center shadow-overlay"
          onClick={showNewest}
        >
          {fresh.toLocaleString("en")} new
        </Button>
      )}
    </div>
  );
}
