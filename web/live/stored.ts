import { useMemo, useSyncExternalStore } from "react";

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

export function readStored(name: string): string {
  return overflow.get(name) ?? localStorage.getItem(PREFIX + name) ?? "";
}

export function writeStored(name: string, value: string): void {
  overflow.delete(name);
  try {
    if (value) localStorage.setItem(PREFIX + name, value);
    else localStorage.removeItem(PREFIX + name);
  } catch {
    overflow.set(name, value);
  }
  notify();
}

export function useStored(name: string): [string, (value: string) => void] {
  return [useSyncExternalStore(subscribe, () => readStored(name)), (value) => writeStored(name, value)];
}

export interface Draft {
  text: string;
  set: (text: string) => void;
}

export const readDraft = (name: string) => readStored(`draft:${name}`);

export function writeDraft(name: string, text: string): void {
  writeStored(`draft:${name}`, text);
}

/** Drops `sent` once it is safely with td, and keeps whatever was typed after it meanwhile. */
export function discardDraft(name: string, sent: string): void {
  const current = readDraft(name);
  if (current.startsWith(sent)) writeDraft(name, current.slice(sent.length).trimStart());
}

/** Text that survives navigation, reloads and outages. */
export function useDraft(name: string): Draft {
  const [text] = useStored(`draft:${name}`);
  return { text, set: (next) => writeDraft(name, next) };
}

/** What follows `start` in each name that begins so. */
export function storedNames(start: string): string[] {
  const prefix = PREFIX + start;
  const names = [...Object.keys(localStorage), ...Array.from(overflow.keys(), (name) => PREFIX + name)];
  return names.flatMap((name) => (name.startsWith(prefix) ? name.slice(prefix.length) : [])).sort();
}

export const draftNames = (start: string) => storedNames(`draft:${start}`);

export function useDraftNames(start: string): string[] {
  const encoded = useSyncExternalStore(subscribe, () => JSON.stringify(draftNames(start)));
  return useMemo(() => JSON.parse(encoded), [encoded]);
}
