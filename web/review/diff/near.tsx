import { type ReactNode, startTransition, useLayoutEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";

const NEAR_PX = 700;

interface Listener {
  hear(entry: IntersectionObserverEntry): void;
  draw(): void;
}
const listeners = new WeakMap<Element, Listener>();
const observers = new WeakMap<Element, IntersectionObserver>();

function watch(element: Element, listener: Listener): () => void {
  const root = element.closest("[data-scroller]") ?? document.body;
  const tell = (entries: IntersectionObserverEntry[]) => {
    for (const entry of entries) listeners.get(entry.target)?.hear(entry);
  };
  const observer = observers.get(root) ?? new IntersectionObserver(tell, { root, rootMargin: `${NEAR_PX}px` });
  observers.set(root, observer);
  listeners.set(element, listener);
  observer.observe(element);
  return () => observer.unobserve(element);
}

export function isOnScreen(element: Element): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

/** Draws at once what the observer would ask for in the next frames. Tells whether there was any. */
export function drawWhatIsNear(scroller: Element): boolean {
  const near = [...scroller.querySelectorAll("[data-away]")].filter(isOnScreen);
  flushSync(() => {
    for (const element of near) listeners.get(element)?.draw();
  });
  return near.length > 0;
}

interface NearProps {
  /** In pixels, as far as it can be told without drawing. */
  estimate: number;
  /** Drawn wherever it is. */
  keep: boolean;
  className?: string;
  children: ReactNode;
}

/** Holds its place while it is far from the screen, so that the page carries few lines however long the diff. */
export function Near({ estimate, keep, className, children }: NearProps) {
  const ref = useRef<HTMLDivElement>(null);
  const [away, setAway] = useState<{ height: number; estimate: number } | undefined>({ height: estimate, estimate });
  if (keep && away) setAway(undefined);

  useLayoutEffect(() => {
    const element = ref.current;
    if (!element || keep) return;
    // The observer would tell only after a frame with nothing in it.
    if (isOnScreen(element)) setAway(undefined);
    return watch(element, {
      draw: () => setAway(undefined),
      hear({ isIntersecting, boundingClientRect: { height } }) {
        if (isIntersecting) startTransition(() => setAway(undefined));
        else if (element.firstChild && !element.contains(document.activeElement)) setAway({ height, estimate });
      },
    });
  }, [keep, estimate]);

  const height = away && (away.estimate === estimate ? away.height : estimate);
  return (
    <div ref={ref} data-away={away && ""} className={className} style={{ height }}>
      {!away && children}
    </div>
  );
}
