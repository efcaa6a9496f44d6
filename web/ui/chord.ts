import { isField } from "./fields.ts";

export const isApple = /Mac|iP/.test(navigator.platform);

/** Safari ends a composition before its Enter arrives, and marks that key with code 229. */
const isComposing = (event: KeyboardEvent) => event.isComposing || event.keyCode === 229;

/** A character that takes Option or AltGr to type, as `#` does on a British Mac. Windows may send AltGr as Ctrl-Alt. */
function isTypedWithAlt(event: KeyboardEvent): boolean {
  const alt = event.altKey || event.getModifierState("AltGraph");
  return alt && !event.metaKey && /^[^a-z\d ]$/iu.test(event.key);
}

const OTHER_SCRIPT = /^[^\p{scx=Latin}\p{scx=Common}]+$/u;

/** What was typed, unless no shortcut is written in that script: then what a US keyboard has in its place. */
function latinKey({ key, code, shiftKey }: KeyboardEvent): string {
  if (!OTHER_SCRIPT.test(key)) return key;
  if (code === "Slash") return shiftKey ? "?" : "/";
  if (code.startsWith("Key")) return shiftKey ? code.slice(3) : code.slice(3).toLowerCase();
  return code.startsWith("Digit") && !shiftKey ? code.slice(5) : key;
}

/** In a Mac's text boxes, Ctrl and a letter edits the text. */
const editsText = ({ metaKey, target }: KeyboardEvent) =>
  isApple && !metaKey && target instanceof Element && isField(target);

/** The key in the notation of `Shortcut.keys`, on any layout. A key that belongs to an input method is no key. */
export function readChord(event: KeyboardEvent): string {
  if (isComposing(event)) return "";
  if (isTypedWithAlt(event)) return event.key;
  // A Mac's delete key is Backspace.
  const key = event.key === "Backspace" ? "Delete" : latinKey(event);
  const mod = event.ctrlKey || event.metaKey;
  const alt = event.altKey ? "alt+" : "";
  if (key.length > 1) return `${mod ? "mod+" : ""}${alt}${event.shiftKey ? "shift+" : ""}${key}`;
  if (!mod) return `${alt}${key}`;
  // With Cmd held, a Mac reports the small letter whether or not Shift is.
  return `${editsText(event) ? "ctrl+" : "mod+"}${alt}${event.shiftKey ? key.toUpperCase() : key.toLowerCase()}`;
}
