import { useLive } from "#web/live/store.ts";

const lastTurns = new Map<string, Promise<void>>();

/**
 * A write builds on those before it, which are already on screen, so a project's are sent in order.
 * One that is `stopped` while it waits is never sent.
 */
export async function inTurn<Result>(project: string, write: () => Promise<Result>, stopped?: AbortSignal) {
  const before = lastTurns.get(project);
  let endTurn = () => {};
  const turn = new Promise<void>((resolve) => {
    endTurn = resolve;
  });
  lastTurns.set(project, turn);
  await before;
  // In an outage the others must fail now, and not be sent whenever it ends.
  const unsubscribe = useLive.subscribe((now, was) => now.unconfirmed.length > was.unconfirmed.length && endTurn());
  try {
    stopped?.throwIfAborted();
    return await write();
  } finally {
    unsubscribe();
    endTurn();
  }
}
