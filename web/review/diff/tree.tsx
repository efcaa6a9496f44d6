import clsx from "clsx";
import { ChevronRight, MessageSquare } from "lucide-react";
import { useEffect, useMemo, useRef, useState } from "react";
import { spellOut } from "#shared/misleading.ts";
import { Counts } from "#web/issue/code-size.tsx";
import { useScreen, useScreenState } from "#web/review/screen-state.ts";
import { isOpen, type Notes } from "#web/review/threads/notes.ts";
import { VirtualList, type VirtualListHandle } from "#web/ui/virtual-list.tsx";
import { plural } from "#web/ui/words.tsx";
import { goTo, whereabouts } from "./navigation.ts";
import type { ShownFile } from "./shown-files.ts";
import { type TreeRow, treeRows } from "./tree-rows.ts";
import type { SetViewed } from "./viewed.ts";

const ROW_PX = 26;
const INDENT_PX = 8;

interface FileTreeProps {
  files: ShownFile[];
  notes: Notes;
  viewed: Set<string>;
  setViewed: SetViewed;
  onPick: () => void;
}

export function FileTree({ files, notes, viewed, setViewed, onPick }: FileTreeProps) {
  const { store } = useScreen();
  const list = useRef<VirtualListHandle>(null);
  const [closed, setClosed] = useState<ReadonlySet<string>>(new Set());
  const rows = useMemo(() => treeRows(files, closed), [files, closed]);
  const current = useScreenState(() => whereabouts(store, files)?.file.key);
  useEffect(() => {
    const index = rows.findIndex(({ key }) => key === current);
    if (index >= 0) list.current?.scrollTo(index);
  }, [rows, current]);

  const folderRow = ({ key, name }: TreeRow) => (
    <button
      type="button"
      aria-expanded={!closed.has(key)}
      title={key}
      className="flex h-full min-w-0 grow items-center gap-1.5 pl-1.5 text-muted"
      onClick={() =>
        setClosed(new Set(closed.has(key) ? [...closed].filter((other) => other !== key) : [...closed, key]))
      }
    >
      <ChevronRight className={clsx(!closed.has(key) && "rotate-90")} />
      <span className="truncate">{spellOut(name)}</span>
    </button>
  );

  function fileRow(file: ShownFile, name: string) {
    const open = notes.get(file.key)?.filter(isOpen).length ?? 0;
    const isViewed = viewed.has(file.viewedAs);
    return (
      <>
        <label className="flex size-6 shrink-0 items-center justify-center">
          <input
            type="checkbox"
            aria-label={`Viewed ${file.path}`}
            checked={isViewed}
            onChange={() => setViewed(file, !isViewed)}
          />
        </label>
        <button
          type="button"
          title={file.path}
          aria-current={file.key === current}
          className="flex h-full min-w-0 grow items-center gap-1.5 pr-1 text-left"
          onClick={() => {
            goTo(store, { file });
            onPick();
          }}
        >
          <span
            className={clsx("grow truncate", isViewed && "text-muted", file.change === "deleted" && "line-through")}
          >
            {spellOut(name)}
          </span>
          {open > 0 && (
            <span role="img" aria-label={plural(open, "remark")} className="flex items-center gap-0.5 text-accent">
              <MessageSquare className="size-3" />
              {open}
            </span>
          )}
          <Counts {...file} />
        </button>
      </>
    );
  }

  return (
    <VirtualList ref={list} label="Changed files" items={rows} itemHeight={ROW_PX}>
      {(row) => (
        <div
          className={clsx("flex items-center rounded-md text-xs hover:bg-hover", row.key === current && "bg-subtle")}
          style={{ height: ROW_PX, paddingLeft: row.depth * INDENT_PX }}
        >
          {row.file ? fileRow(row.file, row.name) : folderRow(row)}
        </div>
      )}
    </VirtualList>
  );
}
