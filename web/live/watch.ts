import { useLayoutEffect } from "react";
import type { OnDemand } from "#shared/protocol.ts";
import { useLive } from "./store.ts";

/** One entry for each view that watches. */
const watched: OnDemand[] = [];
let current: WebSocket | undefined;
let isDue = false;

/** Once for all the views of a page, so that their collections arrive together. */
function report(): void {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    if (current?.readyState === WebSocket.OPEN) current.send(JSON.stringify(watched));
  });
}

export function reportWatchedTo(socket: WebSocket): void {
  current = socket;
  report();
}

/** Keeps a collection that is sent on demand current while the component is mounted. Tells whether it has arrived. */
export function useWatch(name: OnDemand): boolean {
  useLayoutEffect(() => {
    watched.push(name);
    report();
    return () => {
      watched.splice(watched.indexOf(name), 1);
      report();
    };
  }, [name]);
  return useLive((state) => state.shown[name] !== undefined);
}
