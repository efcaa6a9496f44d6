import { type ScreenStore, setFolded, useScreen } from "#web/review/screen-state.ts";
import { useShortcuts } from "#web/ui/shortcuts.ts";
import { isOnScreen } from "./near.tsx";
import { lineSelector, placeOfKey } from "./position.ts";
import { TOOLBAR_PX } from "./reveal.ts";
import type { ShownFile } from "./shown-files.ts";

/** A line to go to, or with no `key` a file. */
export interface Stop {
  file: ShownFile;
  key?: string;
}

export function goToFile(store: ScreenStore, file: string): void {
  store.setState({ cursor: { file }, target: { file, offset: TOOLBAR_PX, focus: true } });
}

export function goTo(store: ScreenStore, { file, key }: Stop): void {
  if (!key) {
    goToFile(store, file.key);
    return;
  }
  setFolded(store, file.key, false);
  store.setState(({ rendered }) => ({
    rendered: { ...rendered, [file.key]: false },
    cursor: { file: file.key, ends: [key, key] },
    target: { file: file.key, line: placeOfKey(file, key), selector: lineSelector(key) },
  }));
}

/** The cursor, unless the reader has scrolled away from it. Undefined above the first file. */
export function whereabouts(store: ScreenStore, files: ShownFile[]): Stop | undefined {
  const { cursor, position } = store.getState();
  const section = cursor && document.querySelector(`[data-file="${CSS.escape(cursor.file)}"]`);
  const isAtCursor = cursor && section && isOnScreen(section);
  const here = isAtCursor
    ? { file: cursor.file, key: cursor.ends?.[1] }
    : { file: position?.file, key: position?.line?.key };
  const file = files.find(({ key }) => key === here.file);
  return file && { file, key: here.key };
}

/** The stop that comes after or before the reader's place. */
export function nextStop(store: ScreenStore, files: ShownFile[], stops: Stop[], by: 1 | -1): Stop | undefined {
  const here = whereabouts(store, files);
  if (!here) return by > 0 ? stops[0] : undefined;
  const indexes = new Map(files.map((file, index) => [file, index]));
  const placeOf = ({ file, key }: Stop) => (key ? placeOfKey(file, key) : 0);
  const compare = (stop: Stop) =>
    (indexes.get(stop.file) ?? 0) - (indexes.get(here.file) ?? 0) || placeOf(stop) - placeOf(here);
  const at = stops.findIndex(({ file, key }) => file === here.file && key === here.key);
  if (at >= 0) return stops[at + by];
  return by > 0 ? stops.find((stop) => compare(stop) > 0) : stops.findLast((stop) => compare(stop) < 0);
}

const changesIn = (file: ShownFile): Stop[] =>
  file.blocks.map(({ before, after, removed }) => ({ file, key: removed > 0 ? `D${before}` : `I${after}` }));

/** A folded file, and one with no lines, is a single stop. */
export function useNavigationKeys(files: ShownFile[], isFolded: (file: ShownFile) => boolean): void {
  const { store, hasKeys } = useScreen();
  const wholeFiles = () => files.map((file) => ({ file }));
  const changes = () =>
    files.flatMap((file) => (isFolded(file) || file.blocks.length === 0 ? { file } : changesIn(file)));
  const step = (stops: () => Stop[], by: 1 | -1) => () => {
    const stop = nextStop(store, files, stops(), by);
    if (stop) goTo(store, stop);
  };
  const keys = [
    { keys: ["]"], label: "Next file", run: step(wholeFiles, 1) },
    { keys: ["["], label: "Previous file", run: step(wholeFiles, -1) },
    {
      keys: ["n"],
      label: "Next change. There, ↓ ↑ and Shift choose lines, and c remarks on them",
      run: step(changes, 1),
    },
    { keys: ["p"], label: "Previous change", run: step(changes, -1) },
  ];
  useShortcuts("Review", hasKeys ? keys.map((key) => ({ ...key, repeats: true })) : []);
}
