import { Trash2 } from "lucide-react";
import { useState } from "react";
import { isHandoff, type TimelineEvent } from "#shared/events.ts";
import { withRemarks } from "#shared/threads.ts";
import { send } from "#web/live/client.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { Markdown } from "#web/markdown/markdown.tsx";
import { Button, IconButton } from "#web/ui/button.tsx";
import { Failure } from "#web/ui/notice.tsx";
import { Ago } from "#web/ui/time.tsx";
import { useWrite } from "#web/ui/use-write.ts";
import { Author } from "./badges.tsx";
import { EVENT_LOOKS } from "./event-looks.ts";
import { SameAgent } from "./same-agent.tsx";

function DeleteComment({ issue, comment }: { issue: IssueRef; comment: string }) {
  const [confirming, setConfirming] = useState(false);
  const removal = useWrite(issue.id);
  const remove = () =>
    send("DELETE /projects/:project/issues/:id/comments/:comment", { params: { ...issue, comment } });
  if (!confirming) {
    return (
      <IconButton icon={Trash2} label="Delete comment" className="-my-1 ml-auto" onClick={() => setConfirming(true)} />
    );
  }
  return (
    <>
      <span className="ml-auto flex gap-1">
        <Button variant="danger" once onClick={() => removal.attempt(remove())}>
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

function Entry({ issue, event }: { issue: IssueRef; event: TimelineEvent }) {
  const { icon: Icon, colour, name } = EVENT_LOOKS[event.kind];
  const text = withRemarks(event);
  return (
    <li className="flex gap-2">
      <Icon className={`mt-0.75 ${colour}`} />
      <div className="min-w-0 grow">
        <div className="flex min-h-5 flex-wrap items-center gap-x-2 text-muted text-xs">
          {event.kind !== "progress" && <span className={`font-medium ${colour}`}>{name}</span>}
          <Author project={issue.project} event={event} />
          <Ago time={event.time} />
          {event.note && <span>{event.note}</span>}
          {event.worker && <SameAgent project={issue.project} reviewer={event.session} worker={event.worker} />}
          {(event.kind === "comment" || event.kind === "answer") && <DeleteComment issue={issue} comment={event.id} />}
        </div>
        {text && <Markdown text={text} project={issue.project} />}
      </div>
    </li>
  );
}

/** Edits are known only for a while, so they are left to the feed. */
export const timelineEntries = (events: TimelineEvent[]) =>
  events.filter((event) =>
    isHandoff(event) ? event.form === "written" : event.status || EVENT_LOOKS[event.kind].group !== "edit",
  );

const PAGE = 40;

export function Timeline({ issue, entries }: { issue: IssueRef; entries: TimelineEvent[] }) {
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
        {entries.slice(from).map((event) => (
          <Entry key={event.id} issue={issue} event={event} />
        ))}
      </ol>
    </>
  );
}
