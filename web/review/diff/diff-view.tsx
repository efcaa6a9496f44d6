import "react-diff-view/style/index.css";
import "./diff.css";
import { type RefObject, useLayoutEffect, useRef, useState } from "react";
import { useStored } from "#web/live/stored.ts";
import { useScreen, useScreenState } from "#web/review/screen-state.ts";
import { isOpen, type Notes } from "#web/review/threads/notes.ts";
import { useShortcuts } from "#web/ui/shortcuts.ts";
import { FileList } from "./file-list.tsx";
import { goTo, useNavigationKeys, whereabouts } from "./navigation.ts";
import { useKeptPosition } from "./position.ts";
import type { ShownFile } from "./shown-files.ts";
import { Toolbar } from "./toolbar.tsx";
import { FileTree } from "./tree.tsx";
import { useViewed } from "./viewed.ts";

/** The least widths, in pixels, of the code and the tree. */
const ROOM = { unified: 440, split: 560, tree: 190, splitBesideTree: 760 };

function useWidth(ref: RefObject<HTMLElement | null>): number | undefined {
  const [width, setWidth] = useState<number>();
  useLayoutEffect(() => {
    const measure = () => setWidth(ref.current?.clientWidth);
    const observer = new ResizeObserver(measure);
    if (ref.current) observer.observe(ref.current);
    measure();
    return () => observer.disconnect();
  }, [ref]);
  return width;
}

export function DiffView({ files, notes }: { files: ShownFile[]; notes: Notes }) {
  const { store, hasKeys } = useScreen();
  const root = useRef<HTMLDivElement>(null);
  const width = useWidth(root);
  const canSplit = (width ?? 0) >= ROOM.split;
  const view = useStored("diff:view")[0] === "split" && canSplit ? "split" : "unified";

  const [treeSetting, storeTree] = useStored("diff:tree");
  const [isListOpen, setListOpen] = useState(false);
  const hasRoom =
    files.length > 1 && (width ?? 0) >= ROOM.tree + (view === "split" ? ROOM.splitBesideTree : ROOM.unified);
  const showsTree = hasRoom ? treeSetting !== "hidden" : isListOpen;
  const toggleTree = () => (hasRoom ? storeTree(showsTree ? "hidden" : "") : setListOpen(!isListOpen));

  const [viewed, setViewed] = useViewed();
  const folds = useScreenState(({ folds }) => folds);
  const isViewed = (file: ShownFile) => viewed.has(file.viewedAs);
  // An open thread is not hidden by a mark from the round before.
  const isFolded = (file: ShownFile) =>
    folds[file.key] ?? (!notes.get(file.key)?.some(isOpen) && (isViewed(file) || file.folded !== undefined));

  useKeptPosition(root, files, `${view} ${width} ${showsTree}`);
  useNavigationKeys(files, isFolded);
  function markViewed(): void {
    const file = whereabouts(store, files)?.file ?? files[0];
    if (!file) return;
    setViewed(file, !isViewed(file));
    goTo(store, { file: (!isViewed(file) && files[files.indexOf(file) + 1]) || file });
  }
  useShortcuts(
    "Review",
    hasKeys ? [{ keys: ["x"], label: "Mark the file as viewed, and go to the next", run: markViewed }] : [],
  );

  const tree = showsTree && <FileTree {...{ files, notes, viewed, setViewed }} onPick={() => setListOpen(false)} />;
  return (
    <div ref={root}>
      <Toolbar
        {...{ files, showsTree, toggleTree }}
        view={canSplit ? view : undefined}
        viewed={files.filter(isViewed).length}
      >
        {tree && !hasRoom && (
          <div className="absolute top-full left-0 flex max-h-[50cqh] w-80 max-w-full flex-col rounded-lg border bg-raised p-1 shadow-overlay">
            {tree}
          </div>
        )}
      </Toolbar>
      <div className="flex items-start gap-2">
        {tree && hasRoom && (
          <div className="sticky top-10 flex max-h-[calc(100cqh-var(--covered))] w-[clamp(11.5rem,22%,18rem)] shrink-0 flex-col">
            {tree}
          </div>
        )}
        <div className="min-w-0 grow">
          {width !== undefined && (
            <FileList
              files={files.map((file) => ({
                file,
                view,
                setViewed,
                notes: notes.get(file.key),
                isFolded: isFolded(file),
                isViewed: isViewed(file),
              }))}
            />
          )}
        </div>
      </div>
    </div>
  );
}
