import { Trash2 } from "lucide-react";
import { useState } from "react";
import { SameAgent } from "#web/editing/same-agent.tsx";
import type { IssueRef } from "#web/live/request.ts";
import { writeIssue } from "#web/live/writes.ts";
import { Markdown } from "#web/markdown/markdown.tsx";
import { Button, IconButton } from "#web/ui/button.tsx";
import { Failure } from "#web/ui/notice.tsx";
import { Ago } from "#web/ui/time.tsx";
import { useWrite } from "#web/ui/use-write.ts";
import { SessionName } from "./badges.tsx";
import { inWords } from "./icons.tsx";
import { kindLook } from "./kinds.ts";
import type { TimelineEntry } from "./timeline-entries.ts";

function DeleteComment({ issue, comment }: { issue: IssueRef; comment: string }) {
  const [confirming, setConfirming] = useState(false);
  const removal = useWrite(issue.id, {
    mutationFn: () =>
      writeIssue("DELETE /projects/:project/issues/:id/comments/:comment", { params: { ...issue, comment } }),
  });
  if (!confirming) {
    return (
      <IconButton icon={Trash2} label="Delete comment" className="-my-1 ml-auto" onClick={() => setConfirming(true)} />
    );
  }
  return (
    <>
      <span className="ml-auto flex gap-1">
        <Button variant="danger" once onClick={() => removal.mutate()}>
          Delete for good
        </Button>
        <Button autoFocus onClick={() => setConfirming(false)}>
          Keep
        </Button>
      </span>
      <Failure error={removal.error} className="w-full" />
    </>
  );
}

function Entry({ issue, entry }: { issue: IssueRef; entry: TimelineEntry }) {
  const { icon: Icon, colour } = kindLook(entry.kind);
  return (
    <li className="flex gap-2">
      <Icon className={`mt-0.75 ${colour}`} />
      <div className="min-w-0 grow">
        <div className="flex min-h-5 flex-wrap items-center gap-x-2 text-muted text-xs">
          {entry.kind !== "progress" && <span className={`font-medium ${colour}`}>{inWords(entry.kind)}</span>}
          <SessionName project={issue.project} session={entry.session} />
          <Ago time={entry.time} />
          {entry.note && <span>{entry.note}</span>}
          {entry.worker && <SameAgent project={issue.project} reviewer={entry.session} worker={entry.worker} />}
          {entry.source === "comment" && <DeleteComment issue={issue} comment={entry.id} />}
        </div>
        <Markdown text={entry.text} project={issue.project} />
      </div>
    </li>
  );
}

const PAGE = 40;

export function Timeline({ issue, entries }: { issue: IssueRef; entries: TimelineEntry[] }) {
  // Counted from the start, so that new entries never push away one that is being read.
  const [hidden, setHidden] = useState(Math.max(0, entries.length - PAGE));
  const from = hidden < entries.length ? hidden : 0;
  return (
    <>
      {from > 0 && (
        <Button className="mb-3" onClick={() => setHidden(Math.max(0, from - 5 * PAGE))}>
          Show earlier ({from})
        </Button>
      )}
      <ol className="flex flex-col gap-2.5">
        {entries.slice(from).map((entry) => (
          <Entry key={`${entry.source} ${entry.id}`} issue={issue} entry={entry} />
        ))}
      </ol>
    </>
  );
}
