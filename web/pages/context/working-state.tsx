import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type ContextFile, type ContextReport, type CurrentHandoffs, LOADING } from "#shared/context.ts";
import type { HandoffEvent } from "#shared/events.ts";
import { HandoffByline, HandoffView } from "#web/issue/handoff.tsx";
import { IssueLine } from "#web/issue/open-issue.tsx";
import { CopyResumePrompt } from "#web/issue/resume-prompt.tsx";
import { Markdown } from "#web/markdown/markdown.tsx";
import { IconButton } from "#web/ui/button.tsx";
import { Ago } from "#web/ui/time.tsx";
import { fileHref, PathName } from "./links.tsx";
import { Part } from "./part.tsx";
import { useText } from "./queries.ts";
import { Rendered } from "./rendered.tsx";
import { Rows } from "./rows.tsx";
import { roleOf, UNREAD } from "./words.ts";

interface EntryProps {
  name: string;
  newest: boolean;
  head: ReactNode;
  time: number;
  children: ReactNode;
}

/** The newest is open unless the reader says otherwise. */
function Entry({ name, newest, head, time, children }: EntryProps) {
  const [chosen, choose] = useState<boolean>();
  const open = chosen ?? newest;
  return (
    <>
      <div className="flex items-center gap-x-1.5 py-0.5 pr-3 pl-1">
        <IconButton
          icon={ChevronRight}
          label={`Show ${name}`}
          aria-expanded={open}
          className={clsx(open && "*:rotate-90")}
          onClick={() => choose(!open)}
        />
        {head}
        {newest && <span className="chip border-transparent bg-accent-soft text-accent">Resume here</span>}
        <Ago time={time} className="shrink-0 text-muted text-xs max-sm:hidden" />
      </div>
      {open && <div className="space-y-2 px-3 pt-1 pb-3">{children}</div>}
    </>
  );
}

function IssueEntry({ project, handoff, newest }: { project: string; handoff: HandoffEvent; newest: boolean }) {
  const issue = { project, id: handoff.issue };
  return (
    <Entry name={`the handoff of ${issue.id}`} newest={newest} time={handoff.time} head={<IssueLine issue={issue} />}>
      <HandoffView project={project} handoff={handoff} />
      <div className="flex flex-wrap items-center justify-between gap-2 text-xs">
        <span className="text-muted">
          <HandoffByline project={project} handoff={handoff} />
        </span>
        <CopyResumePrompt issue={issue} />
      </div>
    </Entry>
  );
}

function FileText({ project, file }: { project: string; file: ContextFile }) {
  const { data } = useText(project, file.path);
  if (file.unread) return <p className="text-muted">{UNREAD[file.unread]}.</p>;
  return data && <Rendered project={project} file={file} content={data} />;
}

function FileEntry({ project, file, newest }: { project: string; file: ContextFile; newest: boolean }) {
  const head = (
    <a
      href={fileHref({ project, path: file.path })}
      className="flex min-h-7 min-w-0 grow items-center gap-2 rounded-md px-1.5 hover:bg-hover"
    >
      <PathName path={file.path} />
      <span className="truncate text-muted text-xs">{roleOf(file)}</span>
    </a>
  );
  return (
    <Entry name={file.path} newest={newest} time={file.modified ?? 0} head={head}>
      <FileText project={project} file={file} />
    </Entry>
  );
}

interface WorkingStateProps {
  project: string;
  report: ContextReport;
  current: CurrentHandoffs | undefined;
}

export function WorkingState({ project, report: { files, failedApproaches }, current }: WorkingStateProps) {
  const handoffs = current?.handoffs ?? [];
  const notes = files.filter(({ kind }) => LOADING[kind] === "state");
  // td records whole seconds, so within one second its handoff counts as the later.
  const secondOf = (entry: HandoffEvent | ContextFile) =>
    Math.floor(("path" in entry ? (entry.modified ?? 0) : entry.time) / 1000);
  const [newest, ...older] = [...handoffs, ...notes].sort((a, b) => secondOf(b) - secondOf(a));
  // The files stay in view however many handoffs are newer.
  const entries = newest ? [newest, ...older.sort((a, b) => Number("path" in b) - Number("path" in a))] : [];
  const isPartial = current && current.total > handoffs.length;
  return (
    <Part
      project={project}
      title="Working state"
      aside={isPartial && `The newest ${handoffs.length} of ${current.total} handoffs`}
    >
      {current && !newest && (
        <p className="text-muted">No handoff on unfinished work, and no handoff.md or status.md.</p>
      )}
      <Rows items={entries} first={6}>
        {(entry) =>
          "path" in entry ? (
            <FileEntry key={entry.path} project={project} file={entry} newest={entry === newest} />
          ) : (
            <IssueEntry key={entry.issue} project={project} handoff={entry} newest={entry === newest} />
          )
        }
      </Rows>
      {failedApproaches.length > 0 && (
        <>
          <h4 className="mt-3 mb-1.5 text-muted text-xs">Failed approaches, which resume prompts include</h4>
          <Rows items={failedApproaches} first={5}>
            {(text) => <Markdown key={text} text={text} project={project} className="px-3 py-1.5 text-sm" />}
          </Rows>
        </>
      )}
    </Part>
  );
}
