import type { StoredEvent } from "#shared/protocol.ts";
import {
  isDraft,
  isMark,
  MAX_CHANGES_AT_ONCE,
  MAX_VALUE_BYTES,
  type SaveResult,
  type StoredValue,
  sizeOf,
  VALUE_TOO_LONG,
  type ValueChange,
} from "#shared/stored.ts";
import { browserStorage } from "./browser-storage.ts";
import { authorize } from "./key.ts";
import { mergeDrafts } from "./merge-drafts.ts";
import { type OldItem, readOldItems } from "./old-storage.ts";
import { addToOutbox, readOutbox, removeFromOutbox } from "./outbox.ts";
import { call, toRequest } from "./request.ts";
import { useLive } from "./store.ts";

/** The tab's copy of the server's values, under the changes that are on their way. An echo so never undoes typing. */

const SAVE_AFTER_MS = 100;
const RETRY_AFTER_MS = 2000;

const saved = new Map<string, StoredValue>();
let unsaved = new Map<string, ValueChange>();
/** Not in the outbox, and so gone with this tab. */
const onlyHere = new WeakSet<ValueChange>();
/** The names that this tab has to send. It leaves what another tab is typing to that tab. */
const due = new Set<string>();
const refusals = new Map<string, string>();
let serverProblems: string[] = [];
/** What an earlier version left, until the server has it. */
let oldItems: OldItem[] | undefined;

const listeners = new Set<() => void>();
export function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
function notify(): void {
  for (const listener of listeners) listener();
}

export const currentValue = (name: string) => (unsaved.get(name) ?? saved.get(name))?.value ?? "";

export const currentNames = (start: string) =>
  [...new Set([...saved.keys(), ...unsaved.keys()])].filter((name) => name.startsWith(start) && currentValue(name));

export function problems(): string[] {
  const causes = new Set(Array.from(refusals).flatMap(([name, cause]) => (unsaved.has(name) ? cause : [])));
  const notStored = Array.from(
    causes,
    (cause) => `td-tower could not store your latest change, so only this browser has it: ${cause}`,
  );
  return [...serverProblems.filter((problem) => !causes.has(problem)), ...notStored];
}

/** The demo neither fills the browser's storage nor takes what waits there for a real dashboard. */
const isDemo = () => useLive.getState().demo;

let clock = 0;

function queue(name: string, value: string, base = unsaved.get(name)?.base): ValueChange {
  const known = saved.get(name)?.changed ?? 0;
  const before = unsaved.get(name);
  clock = Math.max(Date.now(), clock + 1, known + 1, (before?.changed ?? 0) + 1);
  const next = { name, value, changed: clock, base: base ?? known, series: before?.series ?? crypto.randomUUID() };
  unsaved.set(name, next);
  saveSoon(name);
  return next;
}

export function change(name: string, value: string, base?: number): void {
  const next = queue(name, value, base);
  if (isDemo() || !addToOutbox(next)) onlyHere.add(next);
  notify();
}

function accept(stored: StoredValue): void {
  if (stored.changed >= (saved.get(stored.name)?.changed ?? 0)) saved.set(stored.name, stored);
}

/** Tabs of one address share the outbox. What has left it is with the server, even if its echo is still to come. */
function followOutbox(demo = isDemo()): void {
  const before = [...unsaved.values()];
  const waiting = [...before.filter((change) => onlyHere.has(change)), ...(demo ? [] : readOutbox())];
  unsaved = new Map(waiting.sort((a, b) => a.changed - b.changed).map((change) => [change.name, change]));
  for (const change of before) if (!unsaved.has(change.name)) accept(change);
}

const merge = (name: string, stored: string, typed: string) => mergeDrafts(name.slice("draft:".length), stored, typed);

function takeOverOldItems(): void {
  oldItems = readOldItems();
  for (const { name, value } of oldItems.flatMap(({ values }) => values)) {
    const current = currentValue(name);
    const merged = isDraft(name) ? merge(name, current, value) : current || value;
    // The old key is its copy, so it needs no room in the outbox.
    if (merged !== current) onlyHere.add(queue(name, merged));
  }
  removeSavedOldItems();
}

function removeSavedOldItems(): void {
  const done = oldItems?.filter(({ values }) => !values.some(({ name }) => unsaved.has(name))) ?? [];
  for (const { key } of done) browserStorage.remove(key);
  oldItems = oldItems?.filter((item) => !done.includes(item));
}

export function receiveStored(event: StoredEvent, demo: boolean): void {
  if (event.whole) {
    followOutbox(demo);
    saved.clear();
  }
  for (const stored of event.values) accept(stored);
  serverProblems = event.problems;
  if (event.whole) {
    if (!demo && !oldItems) takeOverOldItems();
    for (const name of unsaved.keys()) saveSoon(name);
  }
  notify();
}

function release(change: ValueChange): void {
  if (!isDemo()) removeFromOutbox(change);
  if (unsaved.get(change.name)?.changed === change.changed) unsaved.delete(change.name);
}

/** Someone changed the value elsewhere meanwhile. A draft keeps both texts; otherwise the later change holds. */
function resolveConflict(sent: ValueChange, theirs: StoredValue): void {
  const { name } = sent;
  saved.set(name, theirs);
  const ours = unsaved.get(name);
  if (ours?.series !== sent.series) return;
  const later = theirs.value && theirs.changed > ours.changed ? theirs : ours;
  const value = isDraft(name) ? merge(name, theirs.value, ours.value) : later.value;
  if (value === theirs.value) release(ours);
  else change(name, value, theirs.changed);
}

/** As much of what is due as one request may hold. Marks go last, as there can be thousands. */
function takeBatch(): ValueChange[] {
  const waiting = [...due].flatMap((name) => unsaved.get(name) ?? []);
  waiting.sort((a, b) => Number(isMark(a.name)) - Number(isMark(b.name)) || a.changed - b.changed);
  due.clear();
  const batch: ValueChange[] = [];
  let room = MAX_VALUE_BYTES;
  for (const change of waiting) {
    const size = sizeOf(change);
    if (size > MAX_VALUE_BYTES) refusals.set(change.name, VALUE_TOO_LONG);
    else if (size > room || batch.length === MAX_CHANGES_AT_ONCE) saveSoon(change.name);
    else {
      batch.push(change);
      room -= size;
    }
  }
  return batch;
}

async function post(changes: ValueChange[]): Promise<SaveResult> {
  const { method, url, body } = toRequest("PUT /values", { body: changes });
  const { token, lost } = await authorize();
  return call(url, token, { method, body, headers: { "content-type": "application/json" }, signal: lost });
}

async function saveBatch(): Promise<void> {
  // The next snapshot makes everything due.
  if (useLive.getState().connection !== "open") return;
  const batch = takeBatch();
  const result = batch.length > 0 ? await post(batch).catch(() => undefined) : undefined;
  followOutbox();
  for (const sent of batch) {
    const { name } = sent;
    const conflict = result?.conflicts.find((theirs) => theirs.name === name);
    const refusal = result?.refusals.find((refused) => refused.name === name);
    if (refusal) refusals.set(name, refusal.message);
    else if (result) refusals.delete(name);
    if (conflict) resolveConflict(sent, conflict);
    else if (result && !refusal) {
      accept(sent);
      release(sent);
    } else setTimeout(() => unsaved.get(name)?.changed === sent.changed && saveSoon(name), RETRY_AFTER_MS);
  }
  if (!isDemo()) removeSavedOldItems();
  notify();
}

let saving = Promise.resolve();
let timer: ReturnType<typeof setTimeout> | undefined;

/** Resolves once the server has answered for the changes made so far, or has failed to. */
export function saveNow(): Promise<void> {
  clearTimeout(timer);
  timer = undefined;
  saving = saving.then(saveBatch).catch(reportError);
  return saving;
}

function saveSoon(name: string): void {
  due.add(name);
  timer ??= setTimeout(saveNow, SAVE_AFTER_MS);
}

addEventListener("storage", () => {
  followOutbox();
  notify();
});

// The browser then asks before the only copy of a text goes.
addEventListener("beforeunload", (event) => {
  const isAtRisk = (change: ValueChange) => isDraft(change.name) && onlyHere.has(change);
  if (!isDemo() && [...unsaved.values()].some(isAtRisk)) event.preventDefault();
});
