import "react-diff-view/style/index.css";
import "./diff.css";
import { useId, useState } from "react";
import type { ViewType } from "react-diff-view";
import type { FileDiff } from "#shared/review.ts";
import { Counts } from "#web/issue/code-size.tsx";
import { Button } from "#web/ui/button.tsx";
import { plural } from "#web/ui/words.tsx";
import { FileView } from "./file.tsx";
import type { OnQuote } from "./selection.ts";

const FILES_AT_ONCE = 150;
const LISTED_OPEN = 12;

interface DiffViewProps {
  files: FileDiff[];
  /** The paths to mark as such. */
  uncommitted: string[];
  view: ViewType;
  onQuote: OnQuote;
}

export function DiffView({ files, uncommitted, view, onQuote }: DiffViewProps) {
  const id = useId();
  const [count, setCount] = useState(FILES_AT_ONCE);
  const total = (field: "additions" | "deletions") => files.reduce((sum, file) => sum + file[field], 0);
  const times = new Map<string, number>();
  const shown = files.slice(0, count).map((file) => {
    times.set(file.path, (times.get(file.path) ?? 0) + 1);
    return { file, key: `${id}${times.get(file.path)}:${file.path}` };
  });

  return (
    <div className="flex flex-col gap-3">
      {files.length > 1 && (
        <details open={files.length <= LISTED_OPEN}>
          <summary className="text-muted text-xs">
            <span className="inline-flex gap-2">
              {plural(new Set(files.map(({ path }) => path)).size, "file")}
              <Counts additions={total("additions")} deletions={total("deletions")} />
            </span>
          </summary>
          <ul aria-label="Changed files" className="mt-1">
            {shown.map(({ file, key }) => (
              <li key={key}>
                <button
                  type="button"
                  onClick={() => document.getElementById(key)?.scrollIntoView()}
                  className="flex min-h-6 w-full items-center justify-between gap-3 rounded px-2 text-left hover:bg-hover"
                >
                  <span className="font-mono text-xs">{file.path}</span>
                  <Counts {...file} />
                </button>
              </li>
            ))}
          </ul>
        </details>
      )}
      {times.size < shown.length && (
        <p className="text-muted text-xs">A file appears more than once where other work changed it in between.</p>
      )}
      {shown.map(({ file, key }, index) => (
        <FileView
          key={key}
          id={key}
          file={file}
          view={view}
          first={index === 0}
          uncommitted={uncommitted.includes(file.path)}
          onQuote={onQuote}
        />
      ))}
      {files.length > count && (
        <Button onClick={() => setCount(count + FILES_AT_ONCE)}>Show more files ({files.length - count} left)</Button>
      )}
    </div>
  );
}
