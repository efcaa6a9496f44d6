import { memo } from "react";
import { useScreenState } from "#web/review/screen-state.ts";
import { ROW_PX } from "./chunk.tsx";
import { type FileProps, FileView } from "./file.tsx";
import { Near } from "./near.tsx";

/** So many files share a placeholder while they are far away, so that a frame's work does not grow with the diff. */
const BATCH = 40;
/** A heading, and the space below a file. */
const FOLDED_PX = 46;

const estimateOf = ({ file, isFolded }: FileProps) =>
  FOLDED_PX + (isFolded ? 0 : file.hunks.reduce((sum, { lines }) => sum + lines.length + 1, 0) * ROW_PX);

const LazyFile = memo(function LazyFile({ keep, ...props }: FileProps & { keep: boolean }) {
  return (
    <Near estimate={estimateOf(props)} keep={keep} className="pb-3">
      <FileView {...props} />
    </Near>
  );
});

export function FileList({ files }: { files: FileProps[] }) {
  const wanted = useScreenState(({ target }) => target?.file);
  const current = useScreenState(({ cursor }) => cursor?.file);
  const isKept = ({ file }: FileProps) => file.key === wanted || file.key === current;
  return Array.from({ length: Math.ceil(files.length / BATCH) }, (_, index) => {
    const batch = files.slice(index * BATCH, (index + 1) * BATCH);
    return (
      <Near key={index} estimate={batch.reduce((sum, file) => sum + estimateOf(file), 0)} keep={batch.some(isKept)}>
        {batch.map((props) => (
          <LazyFile key={props.file.key} {...props} keep={isKept(props)} />
        ))}
      </Near>
    );
  });
}
