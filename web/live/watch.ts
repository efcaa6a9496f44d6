import { useLayoutEffect } from "react";
import type { OnDemand } from "#shared/protocol.ts";
import { useLive } from "./store.ts";

/** One entry for each view that watches. */
const watchers = new Set<OnDemand[]>();
let current: WebSocket | undefined;
let isDue = false;

/** Once for all the views of a page, so that their collections arrive together. */
function report(): void {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    if (current?.readyState === WebSocket.OPEN) current.send(JSON.stringify([...watchers].flat()));
  });
}

export function reportWatchedTo(socket: WebSocket): void {
  current = socket;
  report();
}

/** Keeps collections that are sent on demand current while the component is mounted. Tells whether they have arrived. */
export function useWatch(...names: OnDemand[]): boolean {
  useLayoutEffect(() => {
    if (names.length === 0) return;
    watchers.add(names);
    report();
    return () => {
      watchers.delete(names);
      report();
    };
  }, [names.join()]);
  return useLive((state) => names.every((name) => state.shown[name] !== undefined));
}
