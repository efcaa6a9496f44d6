import { Columns2, ListTree, Maximize2, Minimize2, Pilcrow, Rows2, SearchIcon } from "lucide-react";
import { type ReactNode, useRef } from "react";
import type { ViewType } from "react-diff-view";
import { Counts } from "#web/issue/code-size.tsx";
import { useStored } from "#web/live/stored.ts";
import { useScreen, useScreenState } from "#web/review/screen-state.ts";
import { IconButton } from "#web/ui/button.tsx";
import { useShortcuts } from "#web/ui/shortcuts.ts";
import { plural } from "#web/ui/words.tsx";
import { Search } from "./search.tsx";
import type { ShownFile } from "./shown-files.ts";

/** Mounted with what it closes, so that it gets the key before the screen does. */
function OnEscape({ label, run }: { label: string; run: () => void }) {
  useShortcuts("Review", [{ keys: ["Escape"], label, run }]);
  return null;
}

interface ToolbarProps {
  files: ShownFile[];
  viewed: number;
  /** Undefined where there is no room to split it. */
  view: ViewType | undefined;
  showsTree: boolean;
  toggleTree: () => void;
  /** The tree, where there is no room for it beside the code. */
  children: ReactNode;
}

export function Toolbar({ files, viewed, view, showsTree, toggleTree, children }: ToolbarProps) {
  const { store, hasKeys } = useScreen();
  const bar = useRef<HTMLDivElement>(null);
  const search = useScreenState(({ search }) => search);
  const fullWindow = useScreenState(({ fullWindow }) => fullWindow);
  const [storedView, storeView] = useStored("diff:view");
  const [whitespace, storeWhitespace] = useStored("diff:whitespace");

  const switchView = () => storeView(storedView ? "" : "split");
  const switchWhitespace = () => storeWhitespace(whitespace ? "" : "ignore");
  const switchWindow = () => store.setState({ fullWindow: !fullWindow });
  function openSearch(): void {
    store.setState({ search: search ?? "" });
    bar.current?.querySelector("input")?.select();
  }
  const keys = [
    { keys: ["/", "mod+f"], label: "Search the diff", run: openSearch },
    { keys: ["w"], label: "Ignore whitespace, or not", run: switchWhitespace },
    { keys: ["f"], label: "Give the code the full window, or not", run: switchWindow },
  ];
  useShortcuts("Review", [
    { keys: ["v"], label: "Switch between unified and split diff", run: switchView },
    ...(hasKeys ? keys : []),
  ]);

  const changed = files.filter(({ change }) => change !== "unchanged");
  const total = (field: "additions" | "deletions") => files.reduce((sum, file) => sum + file[field], 0);
  return (
    <div ref={bar} className="sticky top-0 z-15 flex h-10 items-center gap-0.5 bg-surface">
      <IconButton icon={ListTree} label="File tree" aria-expanded={showsTree} onClick={toggleTree} />
      {search === undefined ? (
        <>
          <p className="mr-auto ml-1 flex min-w-0 gap-2 overflow-hidden whitespace-nowrap text-muted text-xs">
            {plural(new Set(changed.map(({ path }) => path)).size, "file")}
            <Counts additions={total("additions")} deletions={total("deletions")} />
            {viewed > 0 && <span>{viewed} viewed</span>}
            {whitespace && <span className="text-warning">Whitespace ignored</span>}
          </p>
          <IconButton icon={SearchIcon} label="Search the diff" onClick={openSearch} />
        </>
      ) : (
        <Search files={files} search={search} />
      )}
      <IconButton
        icon={Pilcrow}
        label="Ignore whitespace"
        aria-pressed={whitespace !== ""}
        onClick={switchWhitespace}
      />
      {view && (
        <>
          <IconButton icon={Rows2} label="Unified" aria-pressed={view === "unified"} onClick={() => storeView("")} />
          <IconButton
            icon={Columns2}
            label="Split"
            aria-pressed={view === "split"}
            onClick={() => storeView("split")}
          />
        </>
      )}
      <IconButton
        icon={fullWindow ? Minimize2 : Maximize2}
        label="Full window"
        aria-pressed={fullWindow}
        onClick={switchWindow}
      />
      {children}
      {fullWindow && hasKeys && <OnEscape label="Leave the full window" run={switchWindow} />}
      {children && <OnEscape label="Close the file tree" run={toggleTree} />}
    </div>
  );
}
