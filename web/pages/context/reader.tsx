import { Code, FileX, X } from "lucide-react";
import { useEffect, useRef } from "react";
import { type ContextFile, type Finding, isLostOnCompaction } from "#shared/context.ts";
import { ProjectName } from "#web/issue/badges.tsx";
import { setParams, useParam } from "#web/live/url.ts";
import { IconButton } from "#web/ui/button.tsx";
import { Empty, Failure } from "#web/ui/notice.tsx";
import { useShortcuts } from "#web/ui/shortcuts.ts";
import { Ago } from "#web/ui/time.tsx";
import { plural } from "#web/ui/words.tsx";
import { LostOnCompaction } from "./files.tsx";
import { fileHref, PathName } from "./links.tsx";
import { useReport, useText } from "./queries.ts";
import { Rendered } from "./rendered.tsx";
import { Source } from "./source.tsx";
import { roleOf, sizeOf, UNREAD } from "./words.ts";

const close = () => setParams({ file: null, line: null, heading: null });
const lettersOf = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

interface FileProps {
  project: string;
  file: ContextFile;
  findings: Finding[];
  line: number;
}

function FileBody({ project, file, findings, line }: FileProps) {
  const { data: content, error } = useText(project, file.path);
  const heading = lettersOf(useParam("heading"));
  const article = useRef<HTMLElement>(null);
  const isRendered = Boolean(content) && !line;
  useEffect(() => {
    if (!isRendered || !heading) return;
    const headings = [...(article.current?.querySelectorAll("h1, h2, h3, h4, h5, h6") ?? [])];
    headings.find(({ textContent }) => lettersOf(textContent) === heading)?.scrollIntoView();
  }, [isRendered, heading]);

  if (file.unread) return <Empty icon={FileX} title={UNREAD[file.unread]} />;
  if (!content) return <Failure error={error} className="m-4" />;
  if (line) return <Source text={content.text} target={line} cutAt={file.cutAt} findings={findings} />;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <article ref={article} tabIndex={0} className="min-h-0 grow overflow-y-auto px-5 py-4">
      <Rendered project={project} file={file} content={content} />
    </article>
  );
}

export function Reader({ project, path }: { project: string; path: string }) {
  const { data: report, error } = useReport(project);
  const line = Math.max(0, Math.trunc(Number(useParam("line")))) || 0;
  const file = report?.files.find((each) => each.path === path);
  const findings = report?.findings.filter((finding) => finding.path === path) ?? [];
  useShortcuts("Context", [{ keys: ["Escape"], label: "Close the file", run: close }]);

  return (
    <aside aria-label="File" className="flex min-w-0 flex-1 flex-col @4xl:border-l">
      <header className="shrink-0 border-b py-2 pr-3 pl-5">
        <div className="flex items-center gap-1">
          <h2 className="mr-auto font-semibold">
            <PathName path={path} />
          </h2>
          <IconButton
            icon={Code}
            label="Show Markdown source"
            aria-pressed={line > 0}
            onClick={() => setParams({ line: line ? null : "1" })}
          />
          <IconButton icon={X} label="Close file" onClick={close} />
        </div>
        {file && (
          <p className="flex flex-wrap items-center gap-x-3 gap-y-1 text-muted text-xs">
            <ProjectName project={project} />
            <span>{roleOf(file)}</span>
            {!file.unread && <span>{sizeOf([file])}</span>}
            <Ago time={file.modified ?? 0} />
            {isLostOnCompaction(file.kind) && <LostOnCompaction />}
            {findings[0] && (
              <a className="link" href={fileHref({ project, path, line: findings[0].line })}>
                {plural(findings.length, "finding")}
              </a>
            )}
          </p>
        )}
      </header>
      {!report && <Failure error={error} className="m-4" />}
      {report && !file && <Empty icon={FileX} title="This file is gone, or is not one that agents read" />}
      {file && <FileBody project={project} file={file} findings={findings} line={line} />}
    </aside>
  );
}
