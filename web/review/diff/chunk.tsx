import { Fragment, memo, type ReactNode, useDeferredValue, useMemo } from "react";
import { Diff, getChangeKey, type TokenNode, type ViewType } from "react-diff-view";
import { useScreenState } from "#web/review/screen-state.ts";
import { NoteList } from "#web/review/threads/note.tsx";
import type { Note } from "#web/review/threads/notes.ts";
import { asHunk, type Chunk, numberOf } from "./lines.ts";
import { Near } from "./near.tsx";
import { searchPattern } from "./search.tsx";
import type { ShownFile } from "./shown-files.ts";
import { tokensOf } from "./tokens.ts";

export const ROW_PX = 19;

/** Code has long runs without a space, which a narrow column would otherwise break in mid-word. */
const withBreaks = (text: string) =>
  text.split(/(?<=[.,;:([{/=|&>])(?![\s/=|&>.:])/).map((part, index) => (
    <Fragment key={index}>
      {part}
      {/[^\w\s]$/.test(part) && <wbr />}
    </Fragment>
  ));

/** What a token is called is drawn by the style sheet, so that it is not copied with the code. */
function drawer(drawText: (text: string) => ReactNode) {
  const draw = ({ type, value, className, name, children }: TokenNode, index: number): ReactNode => {
    const inside = typeof value === "string" ? drawText(value) : children?.map(draw);
    if (type === "text") return <Fragment key={index}>{inside}</Fragment>;
    return (
      <span key={index} className={className ?? `diff-code-${type}`} data-name={name}>
        {inside}
      </span>
    );
  };
  return (token: TokenNode, _: unknown, index: number) => draw(token, index);
}

const DRAWERS = { unified: drawer((text) => text), split: drawer(withBreaks) };

interface ChunkProps {
  file: ShownFile;
  chunk: Chunk;
  view: ViewType;
  notes: Note[] | undefined;
  selected: string[];
  showsEndings: boolean;
}

function Lines({ file, chunk: { lines }, view, notes, selected, showsEndings }: ChunkProps) {
  const isFound = (search: string) => lines.some(({ content }) => content.search(searchPattern(search)) >= 0);
  const typed = useDeferredValue(useScreenState(({ search }) => search?.trim()));
  const search = typed && isFound(typed) ? typed : undefined;
  const tokens = useMemo(
    () => tokensOf(file.path, lines, { search: search ? searchPattern(search) : undefined, showsEndings }),
    [file.path, lines, search, showsEndings],
  );
  const hunks = useMemo(() => [asHunk(lines)], [lines]);
  const widgets = useMemo(() => {
    const entries = lines.flatMap((line) => {
      const here = notes?.filter(
        ({ under }) => under && under.to === numberOf(line, under.removed ? "before" : "after"),
      );
      return here?.length ? [[getChangeKey(line), <NoteList key="notes" notes={here} />]] : [];
    });
    return Object.fromEntries(entries);
  }, [lines, notes]);
  const type = file.change === "added" ? "add" : file.change === "deleted" ? "delete" : "modify";
  return (
    <Diff
      {...{ hunks, tokens, widgets }}
      diffType={type}
      viewType={view}
      selectedChanges={selected}
      renderToken={DRAWERS[view]}
      optimizeSelection
    />
  );
}

export const ChunkView = memo(function ChunkView({ keep, ...props }: ChunkProps & { keep: boolean }) {
  return (
    <Near estimate={props.chunk.rows * ROW_PX} keep={keep}>
      <Lines {...props} />
    </Near>
  );
});
