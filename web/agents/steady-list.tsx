import { ArrowUp } from "lucide-react";
import { type ReactNode, useMemo, useRef, useState } from "react";
import { Button } from "#web/ui/button.tsx";
import { useAiming, useHeld } from "#web/ui/hold.ts";
import { VirtualList, type VirtualListHandle } from "#web/ui/virtual-list.tsx";

interface SteadyListProps<Item> {
  label: string;
  /** Newest first. */
  items: Item[];
  itemHeight: number;
  children: (item: Item) => ReactNode;
}

/** A list that grows at the top. While the reader is further down, or aiming at a link, it holds still and counts. */
export function SteadyList<Item extends { key: string }>({ items, ...rest }: SteadyListProps<Item>) {
  const list = useRef<VirtualListHandle>(null);
  const [scrolled, setScrolled] = useState(false);
  const [aiming, aimHandlers] = useAiming();
  const shown = useHeld(items, scrolled || aiming);
  const heldKeys = useMemo(() => new Set(scrolled ? shown.map(({ key }) => key) : []), [shown, scrolled]);
  const fresh = scrolled ? items.filter(({ key }) => !heldKeys.has(key)).length : 0;

  return (
    <div className="relative flex min-h-0 grow flex-col">
      <div
        className="contents"
        {...aimHandlers}
        onScrollCapture={({ target }) => target instanceof Element && setScrolled(target.scrollTop > 0)}
      >
        <VirtualList ref={list} items={shown} {...rest} />
      </div>
      {fresh > 0 && (
        <Button
          variant="primary"
          icon={ArrowUp}
          className="absolute top-2 self-center shadow-overlay"
          onClick={() => list.current?.scrollTo(0, "start")}
        >
          {fresh.toLocaleString("en")} new
        </Button>
      )}
    </div>
  );
}
