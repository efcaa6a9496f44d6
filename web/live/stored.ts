import { useMemo, useSyncExternalStore } from "react";
import type { StoredName } from "#shared/stored.ts";

/** What the page remembers. Each value is one string under a versioned name, shared by all tabs. */
const PREFIX = "td-tower:v1:";

/** What a full localStorage refused. It still lasts as long as the tab. */
const overflow = new Map<string, string>();
const listeners = new Set<() => void>();

function notify(): void {
  for (const listener of listeners) listener();
}
addEventListener("storage", notify);

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function readStored(name: StoredName): string {
  return overflow.get(name) ?? localStorage.getItem(PREFIX + name) ?? "";
}

export function writeStored(name: StoredName, value: string): void {
  overflow.delete(name);
  try {
    if (value) localStorage.setItem(PREFIX + name, value);
    else localStorage.removeItem(PREFIX + name);
  } catch {
    overflow.set(name, value);
  }
  notify();
}

export function useStored(name: StoredName): [string, (value: string) => void] {
  return [useSyncExternalStore(subscribe, () => readStored(name)), (value) => writeStored(name, value)];
}

/** What follows `start` in each name that begins so. */
export function storedNames(start: StoredName): string[] {
  const prefix = PREFIX + start;
  const names = [...Object.keys(localStorage), ...Array.from(overflow.keys(), (name) => PREFIX + name)];
  return names.flatMap((name) => (name.startsWith(prefix) ? name.slice(prefix.length) : [])).sort();
}

export function useStoredNames(start: StoredName): string[] {
  const encoded = useSyncExternalStore(subscribe, () => JSON.stringify(storedNames(start)));
  return useMemo(() => JSON.parse(encoded), [encoded]);
}
