import { expect, test, vi } from "vitest";

class Box {
  closest = () => this;
}
vi.stubGlobal("addEventListener", () => {});
vi.stubGlobal("navigator", { platform: "MacIntel" });
vi.stubGlobal("Element", Box);
const { readChord } = await import("#web/ui/chord.ts");

/** `held` names modifiers, as in "ctrl shift". */
function chord(key: string, code: string, held: string, target?: Box): string {
  const flags = Object.fromEntries(["ctrl", "meta", "alt", "shift"].map((name) => [`${name}Key`, held.includes(name)]));
  const event = { key, code, target, ...flags, getModifierState: (name: string) => held.includes(name) };
  return readChord(event as unknown as KeyboardEvent);
}

test.each([
  ["Russian", "о", "KeyJ", "", "j"],
  ["Russian", "О", "KeyJ", "shift", "J"],
  ["Russian", "л", "KeyK", "ctrl", "mod+k"],
  ["Russian", "?", "Digit7", "shift", "?"],
  ["Greek", "ξ", "KeyJ", "", "j"],
  ["Hindi", "ो", "KeyA", "", "a"],
  ["Arabic", "لا", "KeyB", "", "b"],
  ["Arabic", "؟", "Slash", "shift", "?"],
  ["Persian", "۱", "Digit1", "", "1"],
  ["Dvorak", "j", "KeyC", "", "j"],
  ["AZERTY", "a", "KeyQ", "", "a"],
  ["AZERTY", "é", "Digit2", "", "é"],
  ["AZERTY", "2", "Digit2", "shift", "2"],
  ["AZERTY", "#", "Digit3", "ctrl alt AltGraph", "#"],
  ["German", "§", "Digit3", "shift", "§"],
  ["German", "Ω", "KeyQ", "shift AltGraph", "Ω"],
  ["British Mac", "#", "Digit3", "alt", "#"],
  ["Mac", "Backspace", "Backspace", "", "Delete"],
  ["Mac", "z", "KeyZ", "meta shift", "mod+Z"],
  ["US", "K", "KeyK", "ctrl CapsLock", "mod+k"],
  ["US", "1", "Digit1", "alt", "alt+1"],
  ["US", "ArrowUp", "ArrowUp", "shift", "shift+ArrowUp"],
])("on a %s keyboard, %s from %s with [%s] is %s", (_, key, code, held, expected) => {
  expect(chord(key, code, held)).toBe(expected);
});

test("in a Mac's text box Ctrl-K is left to edit the text, and Cmd-K is the shortcut", () => {
  expect(["ctrl", "meta"].map((held) => chord("k", "KeyK", held, new Box()))).toEqual(["ctrl+k", "mod+k"]);
});
