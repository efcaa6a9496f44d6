import type { Detail } from "#shared/api.ts";
import { changesRequested, sinceStatusChange } from "#shared/history.ts";
import { withRemarks } from "#shared/threads.ts";
import { MoveControls } from "#web/editing/move/move-form.tsx";
import { LongTextEditor } from "#web/editing/text-editors.tsx";
import { CodeSize } from "#web/issue/code-size.tsx";
import { HandoffByline, HandoffView } from "#web/issue/handoff.tsx";
import { UnlandedNotices } from "#web/issue/landing.tsx";
import { NewComments } from "#web/issue/new-comments.tsx";
import { useReviewData } from "#web/issue/review-data.ts";
import { useSeenVersion } from "#web/issue/seen-version.ts";
import { Timeline, timelineEntries } from "#web/issue/timeline.tsx";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { Section } from "#web/ui/layout.tsx";
import { Notice } from "#web/ui/notice.tsx";
import { scrollAnchor } from "#web/ui/scroll-anchor.ts";
import { Ago } from "#web/ui/time.tsx";
import { CommentBox } from "./comment-box.tsx";
import { Relations } from "./relations.tsx";
import { Sessions } from "./sessions.tsx";
import { Summary } from "./summary.tsx";

interface IssueViewProps {
  issue: IssueRef;
  detail: Detail;
}

function PanelCodeSize({ issue }: { issue: IssueRef }) {
  const { data } = useReviewData(issue, true, "watch");
  return (
    <div className="mb-2">
      <CodeSize issue={issue} work={data?.work} />
    </div>
  );
}

export function IssueView({ issue, detail }: IssueViewProps) {
  const { project } = issue;
  const { deleted_at, description, acceptance, status, active_review } = detail.issue;
  const { handoff, events } = detail;
  const request = status === "in_review" && changesRequested(sinceStatusChange(events));
  const version = useSeenVersion(issue, detail);

  return (
    <>
      <div ref={scrollAnchor} className="flex min-h-0 grow flex-col gap-5 overflow-y-auto p-5 max-md:p-4">
        {deleted_at && (
          <Notice tone="warning">
            This issue was deleted <Ago time={deleted_at} />. To bring it back, run td restore {issue.id}.
          </Notice>
        )}
        <Summary project={project} issue={detail.issue} />
        {status === "in_review" && active_review && <Notice>An approval is recorded; it waits to be closed.</Notice>}
        {request && <Notice tone="danger">Changes are requested: {withRemarks(request)}</Notice>}
        <UnlandedNotices issue={issue} />
        <NewComments project={project} detail={detail} />
        {handoff ? (
          <Section
            title="Handoff"
            aside={
              <>
                <HandoffByline project={project} handoff={handoff} />
                {version.handoffIsNew && (
                  <span className="chip border-transparent bg-warning-soft text-warning">New</span>
                )}
              </>
            }
          >
            <HandoffView project={project} handoff={handoff} />
          </Section>
        ) : (
          status === "in_review" && <Notice tone="warning">This work was submitted without a handoff.</Notice>
        )}
        <LongTextEditor field="description" issue={issue} text={description} locked={deleted_at !== null} />
        <LongTextEditor field="acceptance" issue={issue} text={acceptance} locked={deleted_at !== null} />
        <Relations project={project} detail={detail} editable />
        <Section title="Timeline">
          <Timeline issue={issue} entries={timelineEntries(events)} />
          <CommentBox issue={issue} locked={deleted_at !== null} />
        </Section>
        <Sessions project={project} detail={detail} />
      </div>
      {!deleted_at && (
        <footer className="shrink-0 border-t px-5 py-3 max-md:px-4">
          {status === "in_review" && <PanelCodeSize issue={issue} />}
          <MoveControls issue={issue} detail={detail} version={version} />
        </footer>
      )}
    </>
  );
}
