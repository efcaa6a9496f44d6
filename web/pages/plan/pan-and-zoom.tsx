import { select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity } from "d3-zoom";
import { Maximize, Minus, Plus } from "lucide-react";
import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { IconButton } from "#web/ui/button.tsx";

const MARGIN = 20;
/** Smaller than this, titles cannot be read, so a picture is at first shown only in part. */
const READABLE = 0.7;
const STEP = 1.3;
const HEIGHTS = { least: 140, most: 480 };

/** The wheel alone scrolls the page. A pinch on a trackpad arrives as the wheel with Ctrl. */
const isGesture = (event: MouseEvent) => (event.type === "wheel" ? event.ctrlKey || event.metaKey : !event.button);

interface ViewportProps {
  width: number;
  height: number;
  /** What must be in view at first. */
  anchor: { x: number; y: number };
  children: ReactNode;
}

/** A picture that can be dragged and zoomed. Once the reader has moved it, it stays where it was put. */
export function Viewport({ width, height, anchor: { x, y }, children }: ViewportProps) {
  const frame = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const moved = useRef(false);
  const [behaviour] = useState(() =>
    zoom<HTMLDivElement, unknown>()
      .scaleExtent([0.1, 2])
      .filter(isGesture)
      .clickDistance(4)
      .duration(0)
      .on("zoom", ({ transform, sourceEvent }: D3ZoomEvent<HTMLDivElement, unknown>) => {
        moved.current ||= Boolean(sourceEvent);
        content.current?.style.setProperty(
          "transform",
          `translate(${transform.x}px, ${transform.y}px) scale(${transform.k})`,
        );
      }),
  );

  function showAll(smallest: number): void {
    if (!frame.current) return;
    const { clientWidth, clientHeight } = frame.current;
    const scale = Math.max(
      smallest,
      Math.min(1, (clientWidth - 2 * MARGIN) / width, (clientHeight - 2 * MARGIN) / height),
    );
    const offset = (room: number, size: number, point: number) =>
      size * scale <= room
        ? (room - size * scale) / 2
        : Math.max(room - MARGIN - size * scale, Math.min(MARGIN, room / 2 - point * scale));
    behaviour.transform(
      select(frame.current),
      zoomIdentity.translate(offset(clientWidth, width, x), offset(clientHeight, height, y)).scale(scale),
    );
  }

  const byHand = (move: (selection: ReturnType<typeof select<HTMLDivElement, unknown>>) => void) => {
    moved.current = true;
    if (frame.current) move(select(frame.current));
  };

  useLayoutEffect(() => {
    if (!frame.current) return;
    select(frame.current).call(behaviour);
    const observer = new ResizeObserver(() => moved.current || showAll(READABLE));
    observer.observe(frame.current);
    return () => observer.disconnect();
  }, [behaviour, width, height, x, y]);

  /** Tabbing to a link that is out of view brings it in. */
  function reveal(target: HTMLElement): void {
    const [inner, outer] = [target.getBoundingClientRect(), frame.current?.getBoundingClientRect()];
    if (!outer || !target.matches(":focus-visible")) return;
    const dx = Math.max(0, outer.left + MARGIN - inner.left) || Math.min(0, outer.right - MARGIN - inner.right);
    const dy = Math.max(0, outer.top - inner.top) || Math.min(0, outer.bottom - inner.bottom);
    const scale = inner.width / target.offsetWidth;
    byHand((selection) => behaviour.translateBy(selection, dx / scale, dy / scale));
  }

  return (
    <div className="relative">
      <div
        ref={frame}
        style={{ height: Math.min(HEIGHTS.most, Math.max(HEIGHTS.least, height + 2 * MARGIN)) }}
        className="relative cursor-grab overflow-clip rounded-md bg-[radial-gradient(var(--color-line)_1px,transparent_1px)] bg-size-[16px_16px] bg-subtle active:cursor-grabbing"
      >
        <div
          ref={content}
          style={{ width, height }}
          className="absolute origin-top-left"
          onFocusCapture={({ target }) => reveal(target)}
        >
          {children}
        </div>
      </div>
      <div className="absolute right-2 bottom-2 flex rounded-md border bg-raised">
        <IconButton
          icon={Minus}
          label="Zoom out"
          onClick={() => byHand((selection) => behaviour.scaleBy(selection, 1 / STEP))}
        />
        <IconButton
          icon={Plus}
          label="Zoom in"
          onClick={() => byHand((selection) => behaviour.scaleBy(selection, STEP))}
        />
        <IconButton icon={Maximize} label="Fit to view" onClick={() => byHand(() => showAll(0.1))} />
      </div>
    </div>
  );
}
