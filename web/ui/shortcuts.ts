import { type KeyboardEvent as ReactKeyboardEvent, useLayoutEffect, useRef } from "react";
import { readChord } from "./chord.ts";
import { isField, isForLostField } from "./fields.ts";
import { isStrayTyping } from "./stray-typing.ts";

export interface Shortcut {
  /**
   * Alternatives, each a key as typed (`j`, `J`, `?`), a chord (`mod+k`, `shift+ArrowUp`) or `g` and a key (`g i`).
   * With none, it is only in the command palette.
   */
  keys: string[];
  /** What it does, for the help dialog and the palette. */
  label: string;
  run: () => void;
  /** Fires again while the key is held. */
  repeats?: boolean;
}

interface Scope {
  name: string;
  shortcuts: Shortcut[];
}

/** Newest first: what appeared last gets a key that two scopes want. */
const scopes: Array<{ current: Scope }> = [];

export const activeScopes = (): Scope[] => scopes.map((scope) => scope.current);

export function shortcutFor(keys: string): Shortcut | undefined {
  return activeScopes()
    .flatMap((scope) => scope.shortcuts)
    .find((candidate) => candidate.keys.includes(keys));
}

/** Makes shortcuts work, and lists them under `name` in the help, while the component is mounted. */
export function useShortcuts(name: string, shortcuts: Shortcut[]): void {
  const scope = useRef({ name, shortcuts });
  useLayoutEffect(() => {
    scope.current = { name, shortcuts };
  });
  useLayoutEffect(() => {
    scopes.unshift(scope);
    return () => void scopes.splice(scopes.indexOf(scope), 1);
  }, []);
}

/** The key in the notation of `Shortcut.keys`. */
export function chordOf(event: KeyboardEvent | ReactKeyboardEvent): string {
  return readChord("nativeEvent" in event ? event.nativeEvent : event);
}

const SEQUENCE_MS = 1500;
let sequenceStarted = Number.NEGATIVE_INFINITY;

function belongsTo(target: Element, chord: string): boolean {
  if (document.querySelector("dialog[open]") || target.closest("[role=dialog]")) return true;
  if (isField(target)) return !chord.startsWith("mod+") || /^mod\+[acvxyz]$/i.test(chord);
  if (target.closest("input") && chord.startsWith("Arrow")) return true;
  return (chord === "Enter" || chord === " ") && target.closest("a, button, summary, input") !== null;
}

addEventListener("keydown", (event) => {
  const chord = chordOf(event);
  if (event.defaultPrevented || !(event.target instanceof Element) || belongsTo(event.target, chord)) return;
  if (isForLostField()) return;
  const keys = event.timeStamp - sequenceStarted < SEQUENCE_MS ? `g ${chord}` : chord;
  sequenceStarted = keys === "g" ? event.timeStamp : Number.NEGATIVE_INFINITY;
  const shortcut = shortcutFor(keys);
  if (isStrayTyping(chord, shortcut !== undefined || keys === "g") || !shortcut) return;
  event.preventDefault();
  if (shortcut.repeats || !event.repeat) shortcut.run();
});
