import { Failure } from "#web/ui/notice.tsx";
import { Highlighted, toWords } from "#web/ui/words.tsx";
import { FileRow, PathName } from "./links.tsx";
import { useHits } from "./queries.ts";
import { Rows } from "./rows.tsx";

export function Hits({ project, search }: { project: string; search: string }) {
  const { data: hits, error } = useHits(project, search);
  if (!hits) return <Failure error={error} />;
  if (hits.length === 0) return <p className="text-muted">No file holds all of these words.</p>;
  return (
    <Rows items={hits} first={30}>
      {({ path, line, excerpt }) => (
        <FileRow key={path} place={{ project, path, line }} className="flex-col gap-y-0">
          <PathName path={path} line={line} />
          <span className="text-muted">
            <Highlighted text={excerpt} words={toWords(search)} />
          </span>
        </FileRow>
      )}
    </Rows>
  );
}
