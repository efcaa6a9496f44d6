import { useRef } from "react";
import { getParam } from "#web/live/url.ts";
import { useShortcuts } from "#web/ui/shortcuts.ts";

/** Lets j and k move the focus through the issue links of a list inside an element. An open panel follows. */
export function useLinkSteps<Frame extends HTMLElement>(scope: string) {
  const frame = useRef<Frame>(null);
  const reached = useRef<HTMLElement>(undefined);

  function step(direction: 1 | -1): void {
    const links = [...(frame.current?.querySelectorAll<HTMLElement>("li a") ?? [])];
    const from =
      links.find((link) => link === document.activeElement) ?? links.find((link) => link === reached.current);
    const top = frame.current?.getBoundingClientRect().top ?? 0;
    const next = from
      ? links[links.indexOf(from) + direction]
      : links.find((link) => link.getBoundingClientRect().top >= top);
    if (!next) return;
    reached.current = next;
    next.focus({ preventScroll: true });
    next.closest("li")?.scrollIntoView({ block: "nearest" });
    if (getParam("issue")) next.click();
  }

  useShortcuts(scope, [
    { keys: ["j"], label: "Next in the list", repeats: true, run: () => step(1) },
    { keys: ["k"], label: "Previous in the list", repeats: true, run: () => step(-1) },
  ]);
  return frame;
}
