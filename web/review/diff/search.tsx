import { ChevronDown, ChevronUp, X } from "lucide-react";
import { type KeyboardEvent, useDeferredValue, useMemo, useRef } from "react";
import { getChangeKey } from "react-diff-view";
import { leaveBox, useScreen, useScreenState } from "#web/review/screen-state.ts";
import { IconButton } from "#web/ui/button.tsx";
import { chordOf } from "#web/ui/shortcuts.ts";
import { escapeRegExp } from "#web/ui/words.tsx";
import { changesOf } from "./lines.ts";
import { goTo, nextStop, type Stop } from "./navigation.ts";
import type { ShownFile } from "./shown-files.ts";

export const searchPattern = (search: string) => new RegExp(escapeRegExp(search.trim()), "giu");

/** The paths and lines that hold the text, whether they are drawn or not. */
function findAll(files: ShownFile[], search: string): Stop[] {
  if (!search.trim()) return [];
  const pattern = searchPattern(search);
  const holds = (text: string) => text.search(pattern) >= 0;
  return files.flatMap((file) => {
    const lines = file.hunks.filter(({ lines }) => lines.some(holds)).flatMap(changesOf);
    const stops = lines.filter(({ content }) => holds(content)).map((line) => ({ file, key: getChangeKey(line) }));
    return holds(file.path) ? [{ file }, ...stops] : stops;
  });
}

export function Search({ files, search }: { files: ShownFile[]; search: string }) {
  const { store } = useScreen();
  const box = useRef<HTMLInputElement>(null);
  const sought = useDeferredValue(search);
  const found = useMemo(() => findAll(files, sought), [files, sought]);
  const cursor = useScreenState(({ cursor }) => cursor);
  const at = found.findIndex(({ file, key }) => file.key === cursor?.file && key === cursor.ends?.[1]);

  function step(by: 1 | -1): void {
    const stops = sought === search ? found : findAll(files, search);
    const stop = nextStop(store, files, stops, by) ?? stops.at(Math.min(by, 0));
    if (!stop) return;
    goTo(store, stop);
    store.setState(({ target }) => ({ target: target && { ...target, focus: false } }));
  }
  function close(): void {
    leaveBox(box.current);
    store.setState({ search: undefined });
  }
  function onKeyDown(event: KeyboardEvent): void {
    const run = { Enter: () => step(1), "shift+Enter": () => step(-1), Escape: close }[chordOf(event)];
    // Ctrl/Cmd-F in the box is left to the browser's own find.
    if (chordOf(event) === "mod+f") event.stopPropagation();
    if (run) event.preventDefault();
    run?.();
  }

  return (
    <search className="flex min-w-0 grow items-center gap-1">
      <input
        ref={box}
        // biome-ignore lint/a11y/noAutofocus: it appears when it is asked for
        autoFocus
        aria-label="Search the diff"
        placeholder="Search the diff"
        className="field min-w-0"
        value={search}
        onChange={(event) => store.setState({ search: event.target.value })}
        onKeyDown={onKeyDown}
      />
      <span role="status" className="shrink-0 px-1 text-muted text-xs tabular-nums">
        {sought.trim() && (at < 0 ? `${found.length} found` : `${at + 1} of ${found.length}`)}
      </span>
      <IconButton icon={ChevronUp} label="Previous match" onClick={() => step(-1)} />
      <IconButton icon={ChevronDown} label="Next match" onClick={() => step(1)} />
      <IconButton icon={X} label="Close the search" onClick={close} />
    </search>
  );
}
