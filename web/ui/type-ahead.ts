import { useLayoutEffect } from "react";
import { flushSync } from "react-dom";
import { isField } from "./fields.ts";
import { loadCode } from "./load-code.ts";
import { chordOf, shortcutFor } from "./shortcuts.ts";
import { toast } from "./toast.tsx";

/** Keys typed before a dialog is there wait for it, so that they are neither lost nor taken for shortcuts. */

const LONGEST_HOLD_MS = 5000;
const TAB_STOPS = "input, textarea, button:not([tabindex='-1'], :disabled)";

/** Keys, and pasted text. */
const held: Array<KeyboardEvent | string> = [];
let holds = 0;
let replaying = false;

function hold(event: Event, input: KeyboardEvent | string): void {
  if (!event.isTrusted || (holds === 0 && !replaying)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  held.push(input);
}

const hasModifier = (event: KeyboardEvent) => /^(mod|ctrl)\+/.test(chordOf(event));
/** Other chords, such as reload and paste, are the browser's. */
const isOurs = (event: KeyboardEvent) => !hasModifier(event) || event.key === "Enter" || shortcutFor(chordOf(event));
addEventListener("keydown", (event) => isOurs(event) && hold(event, event), true);
addEventListener("paste", (event) => hold(event, event.clipboardData?.getData("text") ?? ""), true);

const type = (text: string) => document.execCommand("insertText", false, text);

/** The browser does nothing for a key that a script sends, so that part is done by hand. */
function press(event: KeyboardEvent): void {
  const target = document.activeElement instanceof HTMLElement ? document.activeElement : document.body;
  if (!target.dispatchEvent(new KeyboardEvent("keydown", event))) return;
  if (hasModifier(event)) return void (chordOf(event) === "mod+a" && document.execCommand("selectAll"));
  const dialog = target.closest("dialog");
  const stops = [...(dialog?.querySelectorAll<HTMLElement>(TAB_STOPS) ?? [])];
  if (event.key === "Escape") dialog?.dispatchEvent(new Event("cancel"));
  else if (event.key === "Tab") stops[stops.indexOf(target) + (event.shiftKey ? -1 : 1)]?.focus();
  else if (event.key === "Backspace") document.execCommand("delete");
  else if (event.key === "Enter" && target instanceof HTMLButtonElement) target.click();
  else if (event.key === "Enter") type("\n");
  else if ([...event.key].length === 1) type(event.key);
}

const nextTask = () => new Promise((resolve) => setTimeout(resolve));

/** Text goes in at once. What any other key sets off is let finish first, and may begin another hold. */
async function replay(): Promise<void> {
  if (replaying) return;
  replaying = true;
  await nextTask();
  while (holds === 0 && held.length > 0) {
    const input = held.shift() ?? "";
    const isText = isField(document.activeElement) && (typeof input === "string" || chordOf(input).length === 1);
    flushSync(() => (typeof input === "string" ? type(input) : press(input)));
    if (!isText) await nextTask();
  }
  replaying = false;
}

/** Holds keys back until `ready`. If that fails or takes too long, they have nowhere to go and are dropped. */
export async function holdKeys(ready: Promise<unknown>): Promise<void> {
  holds++;
  const timeout = new Promise((_, reject) => setTimeout(reject, LONGEST_HOLD_MS));
  await Promise.race([ready, timeout]).catch(() => held.splice(0));
  holds--;
  await replay();
}

/** Holds keys back while the controls that they may be meant for are `missing`. */
export function useKeysHeld(missing: boolean): void {
  useLayoutEffect(() => {
    if (!missing || isField(document.activeElement)) return;
    let release = () => {};
    void holdKeys(
      new Promise<void>((resolve) => {
        release = resolve;
      }),
    );
    return release;
  }, [missing]);
}

/** A module of actions whose code loads on first use, or on `preload()`. Keys wait meanwhile. */
export function onDemand<Module>(load: () => Promise<Module>) {
  let loaded: Module | undefined;
  const preload = async () => {
    loaded = await loadCode(load);
  };
  function run(act: (module: Module) => unknown): void {
    if (loaded) return void act(loaded);
    const ready = preload().then(() => run(act));
    ready.catch(() =>
      toast("That could not be loaded. Check that td-tower is running, then reload.", { failure: true }),
    );
    void holdKeys(ready);
  }
  return Object.assign(run, { preload });
}
