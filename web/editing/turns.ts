import { useLive } from "#web/live/store.ts";

const lastTurns = new Map<string, Promise<void>>();

/** A turn also ends in an outage: the writes behind it must fail now, and not be sent whenever the outage ends. */
function endOf(write: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    const unsubscribe = useLive.subscribe((now, was) => now.unconfirmed.length > was.unconfirmed.length && resolve());
    void Promise.allSettled([write]).then(unsubscribe).then(resolve);
  });
}

/**
 * A write builds on those before it, which are already on screen, so a project's are sent in order.
 * One that is `stopped` while it waits is never sent.
 */
export function inTurn<Result>(project: string, write: () => Promise<Result>, stopped?: AbortSignal): Promise<Result> {
  const before = lastTurns.get(project) ?? Promise.resolve();
  const result = before.then(() => {
    stopped?.throwIfAborted();
    return write();
  });
  lastTurns.set(
    project,
    before.then(() => endOf(result)),
  );
  return result;
}
