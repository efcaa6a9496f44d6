import { useQuery } from "@tanstack/react-query";
import { useMemo, useRef } from "react";
import { getChangeKey, type ViewType } from "react-diff-view";
import { blobQuery, toLines } from "#web/issue/code-queries.ts";
import { useScreen, useScreenState } from "#web/review/screen-state.ts";
import { NoteList } from "#web/review/threads/note.tsx";
import type { Note } from "#web/review/threads/notes.ts";
import { Button } from "#web/ui/button.tsx";
import { Notice } from "#web/ui/notice.tsx";
import { ChunkView } from "./chunk.tsx";
import { FileHeading } from "./file-heading.tsx";
import { GapRow } from "./gap.tsx";
import { type Chunk, CONTEXT, hasLines, type LineRange, partsOf } from "./lines.ts";
import { Images, imageTypeOf, Rendered } from "./preview.tsx";
import { useReveal } from "./reveal.ts";
import { useLineSelection } from "./selection.ts";
import type { ShownFile } from "./shown-files.ts";
import type { SetViewed } from "./viewed.ts";

export interface FileProps {
  file: ShownFile;
  view: ViewType;
  notes: Note[] | undefined;
  isFolded: boolean;
  isViewed: boolean;
  setViewed: SetViewed;
}

/** Whether a hunk holds that line, by its number after the change. */
const isInHunks = ({ hunks }: ShownFile, line: number) =>
  hunks.some(
    ({ newStart, lines }) => newStart <= line && line < newStart + lines.filter((text) => /^[ +]/.test(text)).length,
  );

/** The file's hunks, and the unchanged lines that the reader asked for or that a note stands under. */
function useParts({ file, view, notes, isFolded }: FileProps, isRendered: boolean) {
  const expanded = useScreenState(({ expanded }) => expanded[file.key]);
  const outside =
    notes?.flatMap(({ under }) => (under && file.after && !isInHunks(file, under.line) ? under : [])) ?? [];
  const around = JSON.stringify(outside.map(({ from, to, line }) => [line - (to - from) - CONTEXT, line + CONTEXT]));
  const isNeeded = !isFolded && !!file.after && (isRendered || !!expanded || outside.length > 0);
  const source = useQuery({ ...blobQuery(useScreen().issue, file.after?.hash ?? "", "utf8"), enabled: isNeeded });
  const parts = useMemo(() => {
    const shown: LineRange[] = [...(expanded ?? []), ...JSON.parse(around)];
    const lines = typeof source.data === "string" ? toLines(source.data) : undefined;
    return hasLines(file) && !isFolded ? partsOf(file, view, shown, lines) : [];
  }, [file, view, isFolded, expanded, around, source.data]);
  return { parts, source };
}

const holds = ({ lines }: Chunk, line: number | undefined) =>
  line !== undefined && lines.some(({ at }) => Math.abs(at - line) < 1);

export function FileView(props: FileProps) {
  const { file, view, notes, isFolded, isViewed, setViewed } = props;
  const section = useRef<HTMLElement>(null);
  const isRendered = useScreenState(({ rendered }) => rendered[file.key] ?? false);
  const { parts, source } = useParts(props, isRendered);
  const lines = useMemo(() => parts.flatMap((part) => ("lines" in part ? part.lines : [])), [parts]);
  const showsEndings = useMemo(() => {
    const ended = file.hunks
      .flatMap((hunk) => hunk.lines)
      .filter((line, index, all) => line[0] !== "\\" && all[index + 1]?.[0] !== "\\");
    return ended.some((line) => !line.endsWith("\r"));
  }, [file]);
  const selection = useLineSelection(file, lines);
  const target = useReveal(section, file.key, source.isLoading);

  const imageType = imageTypeOf(file);
  const showsLines = !isFolded && !isRendered;
  const above = notes?.filter(({ under }) => !under || isRendered || source.isError || source.data === null) ?? [];
  const below = above.length === notes?.length ? undefined : notes;
  const hasGaps = parts.some((part) => "hidden" in part);

  return (
    <section ref={section} aria-label={file.path} data-file={file.key} className="overflow-clip rounded-lg border">
      <FileHeading {...{ file, isFolded, isViewed, hasGaps, setViewed, selection }} />
      {!isFolded && above.length > 0 && (
        <div className="p-2">
          <NoteList notes={above} />
        </div>
      )}
      {!isFolded && (source.error || source.data === null) && (
        <Notice tone="danger" className="m-2" action={<Button onClick={() => source.refetch()}>Try again</Button>}>
          {source.error?.message ?? "The rest of this file is no longer in the repository."}
        </Notice>
      )}
      {!isFolded && imageType && <Images file={file} type={imageType} />}
      {!isFolded && isRendered && source.data && <Rendered text={source.data} />}
      <div key={view} {...selection.handlers}>
        {showsLines &&
          parts.map((part, index) =>
            "hidden" in part ? (
              <GapRow
                key={`gap ${part.hidden[0]}`}
                file={file.key}
                hidden={part.hidden}
                isLast={index === parts.length - 1}
              />
            ) : (
              <ChunkView
                key={part.lines[0] && getChangeKey(part.lines[0])}
                {...{ file, view, showsEndings }}
                chunk={part}
                notes={below}
                selected={selection.keys}
                keep={holds(part, target?.line) || holds(part, selection.chosen.at(-1)?.at)}
              />
            ),
          )}
      </div>
    </section>
  );
}
