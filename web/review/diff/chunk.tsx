import { memo, useLayoutEffect, useMemo, useRef, useState } from "react";
import { Diff, type ViewType } from "react-diff-view";
import type { FileDiff } from "#shared/review.ts";
import type { Chunk } from "./lines.ts";
import { tokensOf } from "./tokens.ts";

const ROW_HEIGHT = 19;
const NEAR_PX = 600;

interface ChunkProps {
  file: FileDiff;
  chunk: Chunk;
  view: ViewType;
  /** Drawn without waiting to learn whether it is on screen. */
  eager: boolean;
  selected: string[];
}

function Lines({ file, chunk: { hunk }, view, selected }: ChunkProps) {
  const tokens = useMemo(() => tokensOf(file.path, hunk.changes), [file.path, hunk]);
  const hunks = useMemo(() => [hunk], [hunk]);
  const type = file.change === "added" ? "add" : file.change === "deleted" ? "delete" : "modify";
  return (
    <Diff diffType={type} viewType={view} hunks={hunks} tokens={tokens} selectedChanges={selected} optimizeSelection />
  );
}

/** Holds its place while it is far from the screen, so that the page carries few lines however long the diff. */
export const ChunkView = memo(function ChunkView(props: ChunkProps) {
  const { rows, skipped } = props.chunk;
  const ref = useRef<HTMLDivElement>(null);
  const [placeholder, setPlaceholder] = useState(props.eager ? null : rows * ROW_HEIGHT);
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    const observer = new IntersectionObserver(
      (entries) => setPlaceholder(entries.at(-1)?.isIntersecting ? null : element.offsetHeight),
      { root: element.closest("[data-scroller]"), rootMargin: `${NEAR_PX}px` },
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  return (
    <>
      {skipped > 0 && (
        <div className="select-none bg-subtle px-3 py-0.5 text-muted text-xs">
          ⋯ {skipped} unchanged {skipped === 1 ? "line" : "lines"}
        </div>
      )}
      <div ref={ref} style={{ height: placeholder ?? undefined }}>
        {placeholder === null && <Lines {...props} />}
      </div>
    </>
  );
});
