const lastWrites = new Map<string, Promise<unknown>>();

/**
 * A write builds on those before it, which are already on screen, so a project's are sent in order.
 * One that is `stopped` while it waits is never sent.
 */
export function inTurn<Result>(project: string, write: () => Promise<Result>, stopped?: AbortSignal): Promise<Result> {
  const written = Promise.resolve(lastWrites.get(project)).then(() => {
    stopped?.throwIfAborted();
    return write();
  });
  lastWrites.set(
    project,
    written.catch(() => {}),
  );
  return written;
}
