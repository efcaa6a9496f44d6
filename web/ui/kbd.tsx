import { isApple } from "./chord.ts";

const KEY_NAMES: Record<string, string> = {
  mod: isApple ? "⌘" : "Ctrl",
  shift: "Shift",
  alt: isApple ? "⌥" : "Alt",
  Escape: "Esc",
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
};

/** Shows keys written as in `Shortcut.keys`. */
export function Kbd({ keys }: { keys: string }) {
  const names = keys === " " ? ["Space"] : keys.split(/[+ ]/).map((key) => KEY_NAMES[key] ?? key);
  return (
    <kbd className="inline-flex h-4.5 min-w-4.5 shrink-0 items-center justify-center whitespace-nowrap rounded border bg-subtle px-1 font-normal font-sans text-[11px] text-muted">
      {names.join(" ")}
    </kbd>
  );
}
