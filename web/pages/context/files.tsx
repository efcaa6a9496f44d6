import clsx from "clsx";
import { type ContextFile, isLostOnCompaction } from "#shared/context.ts";
import { Ago } from "#web/ui/time.tsx";
import { plural } from "#web/ui/words.tsx";
import { FileRow, PathName, shortPath } from "./links.tsx";
import { Part } from "./part.tsx";
import { Rows } from "./rows.tsx";
import { roleOf, sizeOf, UNREAD } from "./words.ts";

interface FilesProps {
  project: string;
  files: ContextFile[];
}

function colourOf({ kind }: ContextFile): string {
  if (kind === "index") return "bg-success";
  return kind === "skill" ? "bg-warning" : "bg-accent-solid";
}

function Name({ file }: { file: ContextFile }) {
  return (
    <span className="flex min-w-0 grow flex-wrap items-baseline gap-x-2">
      <PathName path={file.path} />
      <span className="text-muted text-xs">{file.unread ? UNREAD[file.unread] : roleOf(file)}</span>
    </span>
  );
}

export function LoadedAtStart({ project, files }: FilesProps) {
  const counted = files.filter(({ tokens }) => tokens > 0);
  const total = counted.reduce((sum, { tokens }) => sum + tokens, 0);
  return (
    <Part project={project} title="Loaded at every start" aside={sizeOf(files)}>
      {files.length === 0 && <p className="text-muted">Nothing. Agents start without knowing this project.</p>}
      {total > 0 && (
        <div
          role="img"
          aria-label="Each file's share of the tokens"
          className="mb-2 flex h-2 gap-px overflow-hidden rounded-full"
        >
          {counted.map((file) => (
            <span
              key={file.path}
              title={`${shortPath(file.path)}: ${sizeOf([file])}`}
              className={colourOf(file)}
              style={{ flexGrow: file.tokens }}
            />
          ))}
        </div>
      )}
      <Rows items={files}>
        {(file) => (
          <FileRow key={file.path} place={{ project, path: file.path }} className="items-center">
            <Name file={file} />
            {!file.unread && (
              <>
                <span className="shrink-0 text-muted text-xs tabular-nums">{sizeOf([file])}</span>
                <span className="h-1 w-12 shrink-0 overflow-hidden rounded-full bg-line max-sm:hidden">
                  <span
                    className={clsx("block h-full", colourOf(file))}
                    style={{ width: `${(100 * file.tokens) / (total || 1)}%` }}
                  />
                </span>
              </>
            )}
          </FileRow>
        )}
      </Rows>
    </Part>
  );
}

export function LostOnCompaction() {
  return (
    <span
      className="chip text-warning"
      title="Gone once a conversation is compacted, until a matching file is read again"
    >
      Lost on compaction
    </span>
  );
}

export function ReadOnDemand({ project, files }: FilesProps) {
  return (
    <Part project={project} title="Read on demand" aside={plural(files.length, "file")}>
      {files.length === 0 && <p className="text-muted">No docs, memory topics or nested instructions.</p>}
      <Rows items={files}>
        {(file) => (
          <FileRow key={file.path} place={{ project, path: file.path }} className="items-center">
            <Name file={file} />
            {isLostOnCompaction(file.kind) ? (
              <LostOnCompaction />
            ) : (
              <Ago time={file.modified ?? 0} className="shrink-0 text-muted text-xs" />
            )}
          </FileRow>
        )}
      </Rows>
    </Part>
  );
}
