import { memo, type ReactNode, useState } from "react";
import type { Detail } from "#shared/api.ts";
import type { TimelineEvent } from "#shared/events.ts";
import { changesRequested, lastRejection } from "#shared/history.ts";
import type { ReviewData } from "#shared/review.ts";
import { SessionName } from "#web/issue/badges.tsx";
import { CAVEATS } from "#web/issue/handoff.tsx";
import { NewComments } from "#web/issue/new-comments.tsx";
import { SameAgent } from "#web/issue/same-agent.tsx";
import { Timeline, timelineEntries } from "#web/issue/timeline.tsx";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { Markdown } from "#web/markdown/markdown.tsx";
import { Relations } from "#web/panel/relations.tsx";
import { Section } from "#web/ui/layout.tsx";
import { Ago } from "#web/ui/time.tsx";
import { plural } from "#web/ui/words.tsx";
import { CommitMessages } from "./commit-messages.tsx";
import { Criteria } from "./criteria.tsx";
import { Handoffs } from "./handoffs.tsx";
import { LogDigest } from "./log-digest.tsx";
import type { OnQuote } from "./screen-state.ts";
import type { MarkedThread } from "./threads/notes.ts";
import { ThreadList } from "./threads/thread-list.tsx";

const LONG_DESCRIPTION = 700;

function Approval({ project, detail: { issue, events } }: { project: string; detail: Detail }) {
  const review = issue.status === "in_review" && issue.active_review;
  if (!review) return null;
  const worker = review.requested_by_session ?? issue.implementer_session ?? "";
  return (
    <section aria-label="Recorded approval" className="rounded-lg bg-success-soft p-3">
      <p className="mb-1 flex flex-wrap items-center gap-x-2 text-muted text-xs">
        <strong className="font-semibold text-sm text-success">Approved, waiting to be closed</strong>
        <SessionName project={project} session={review.reviewer_session} />
        <Ago time={review.created_at} />
        <SameAgent project={project} reviewer={review.reviewer_session} worker={worker} />
      </p>
      <Markdown
        text={events.findLast(({ kind }) => kind === "approval_recorded")?.text ?? review.summary}
        project={project}
      />
    </section>
  );
}

interface ObjectionProps {
  title: string;
  project: string;
  objection: TimelineEvent | undefined;
  children?: ReactNode;
}

function ObjectionView({ title, project, objection, children }: ObjectionProps) {
  if (!objection) return null;
  return (
    <section aria-label={title} className="rounded-lg bg-danger-soft p-3">
      <p className="mb-1 flex flex-wrap items-center gap-x-2 text-muted text-xs">
        <strong className="font-semibold text-danger text-sm">{title}</strong>
        <SessionName project={project} session={objection.session} />
        <Ago time={objection.time} />
      </p>
      <Markdown
        text={
          objection.text ||
          (objection.remarks ? `With ${plural(objection.remarks.length, "remark")}.` : "No reason was given.")
        }
        project={project}
      />
      {children}
    </section>
  );
}

function Folded({ title, open: first, children }: { title: string; open: boolean; children: ReactNode }) {
  const [open, setOpen] = useState(first);
  return (
    <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="mb-1.5 font-semibold">{title}</summary>
      {open && children}
    </details>
  );
}

interface WorkReportProps {
  issue: IssueRef;
  detail: Detail;
  reviewData: ReviewData;
  onQuote: OnQuote;
  threads: MarkedThread[];
}

/** What td holds about the work. Without a real handoff, the commit messages and the log take its place. */
export const WorkReport = memo(function WorkReport({ issue, detail, reviewData, onQuote, threads }: WorkReportProps) {
  const { project } = issue;
  const { description } = detail.issue;
  const { events, handoff } = detail;
  const caveat = CAVEATS[handoff?.form ?? "missing"];
  const rejection = lastRejection(events);
  const log = <LogDigest project={project} timeline={detail} />;
  const timeline = timelineEntries(events);

  return (
    <>
      <NewComments project={project} detail={detail} besideThreads />
      <Approval project={project} detail={detail} />
      <ObjectionView title="Changes requested" project={project} objection={changesRequested(events)} />
      <ObjectionView title="Last rejection" project={project} objection={rejection}>
        {handoff?.form === "written" && rejection && handoff.time < rejection.time && (
          <p className="mt-2 font-medium text-danger">
            The handoff is older than this rejection, so it does not answer it.
          </p>
        )}
      </ObjectionView>
      <ThreadList threads={threads} />
      {caveat && detail.issue.status === "in_review" && <p className="text-muted">{caveat}</p>}
      {caveat && <CommitMessages project={project} commits={reviewData.work.commits} />}
      {caveat && log}
      <Criteria issue={issue} detail={detail} onQuote={onQuote} />
      <Handoffs project={project} detail={detail} />
      {!caveat && log}
      {description.trim() && (
        <Folded title="Description" open={description.length < LONG_DESCRIPTION}>
          <Markdown text={description} project={project} />
        </Folded>
      )}
      {reviewData.files.length > 0 && (
        <Section title="Linked files">
          <ul className="space-y-0.5">
            {reviewData.files.map(({ id, file_path, role }) => (
              <li key={id}>
                <span className="font-mono text-xs">{file_path}</span>{" "}
                <span className="text-muted text-xs">{role}</span>
              </li>
            ))}
          </ul>
        </Section>
      )}
      <Relations project={project} detail={detail} />
      <Folded title={`Whole timeline (${timeline.length})`} open={false}>
        <Timeline issue={issue} entries={timeline} />
      </Folded>
    </>
  );
});
