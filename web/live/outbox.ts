import type { ValueChange } from "#shared/stored.ts";
import { browserStorage } from "./browser-storage.ts";

/**
 * Changes that the server does not have yet, kept in the browser for the next page in case this one ends first.
 * Each has a key of its own, so that a tab that clears one away cannot hit a later one of another tab.
 */

const PREFIX = "td-tower:v2:outbox:";
const keyOf = ({ changed, name }: ValueChange) => `${PREFIX}${changed}:${name}`;

export function readOutbox(): ValueChange[] {
  return browserStorage.keys(PREFIX).flatMap((key) => {
    try {
      const change: ValueChange = JSON.parse(browserStorage.get(key) ?? "");
      return keyOf(change) === key ? change : [];
    } catch {
      return [];
    }
  });
}

/** Tells whether the browser took it. */
export function addToOutbox(change: ValueChange): boolean {
  const taken = browserStorage.set(keyOf(change), JSON.stringify(change));
  if (taken) removeFromOutbox({ name: change.name, changed: change.changed - 1 });
  return taken;
}

/** With the earlier changes of that value. */
export function removeFromOutbox({ name, changed }: Pick<ValueChange, "name" | "changed">): void {
  for (const key of browserStorage.keys(PREFIX)) {
    const time = Number.parseInt(key.slice(PREFIX.length), 10);
    if (time <= changed && key === `${PREFIX}${time}:${name}`) browserStorage.remove(key);
  }
}
