import { ArrowUp } from "lucide-react";
import { type ReactNode, useMemo, useRef, useState } from "react";
import { useLinkSteps } from "#web/issue/link-steps.ts";
import { Button } from "#web/ui/button.tsx";
import { useAiming, useHeld } from "#web/ui/hold.ts";
import { useShortcuts } from "#web/ui/shortcuts.ts";
import { VirtualList, type VirtualListHandle } from "#web/ui/virtual-list.tsx";

interface SteadyListProps<Item> {
  label: string;
  /** Newest first. */
  items: Item[];
  itemHeight: number;
  children: (item: Item) => ReactNode;
}

/** A list that grows at the top. While the reader is further down, or on a link by key or pointer, it holds still. */
export function SteadyList<Item extends { key: string }>({ items, ...rest }: SteadyListProps<Item>) {
  const list = useRef<VirtualListHandle>(null);
  const [scrolled, setScrolled] = useState(false);
  const [aiming, aimHandlers] = useAiming();
  const [keyed, setKeyed] = useState(false);
  const frame = useLinkSteps<HTMLDivElement>(rest.label);
  const reading = scrolled || keyed;
  const shown = useHeld(items, reading || aiming);
  const heldKeys = useMemo(() => new Set(reading ? shown.map(({ key }) => key) : []), [shown, reading]);
  const fresh = reading ? items.filter(({ key }) => !heldKeys.has(key)).length : 0;

  function showNewest(): void {
    setKeyed(false);
    list.current?.scrollTo(0, "start");
  }
  useShortcuts(rest.label, [{ keys: ["t"], label: "Show the newest", run: showNewest }]);

  return (
    <div ref={frame} className="relative flex min-h-0 grow flex-col">
      <div
        className="contents"
        {...aimHandlers}
        onFocusCapture={({ target }) => setKeyed(target.matches(":focus-visible"))}
        onBlurCapture={() => setKeyed(false)}
        onScrollCapture={({ target }) => target instanceof Element && setScrolled(target.scrollTop > 0)}
      >
        <VirtualList ref={list} items={shown} {...rest} />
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
