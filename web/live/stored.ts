import { useMemo, useSyncExternalStore } from "react";
import type { StoredName } from "#shared/stored.ts";
import { change, currentNames, currentValue, problems, subscribe } from "./stored-sync.ts";

/** The user's own state, as views use it. A write shows at once, and reaches the server and other tabs by itself. */

export const readStored: (name: StoredName) => string = currentValue;

/** An empty value deletes. */
export function writeStored(name: StoredName, value: string): void {
  if (value !== readStored(name)) change(name, value);
}

export function useStored(name: StoredName): [string, (value: string) => void] {
  return [useSyncExternalStore(subscribe, () => readStored(name)), (value) => writeStored(name, value)];
}

/** What follows `start` in each name that begins so. */
export function storedNames(start: StoredName): string[] {
  return currentNames(start)
    .map((name) => name.slice(start.length))
    .sort();
}

/** Renders again only when the list's contents change. */
function useList<Item>(read: () => Item[]): Item[] {
  const encoded = useSyncExternalStore(subscribe, () => JSON.stringify(read()));
  return useMemo(() => JSON.parse(encoded), [encoded]);
}

export const useStoredNames = (start: StoredName) => useList(() => storedNames(start));

export const useStoredValues = (start: StoredName) =>
  useList(() => currentNames(start).map((name): [string, string] => [name.slice(start.length), currentValue(name)]));

/** Why something is not stored, or cannot be read. */
export const useStoredProblems = () => useList(problems);
