import { ArrowLeft, ChevronDown, ChevronUp, CircleAlert, PanelRight } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { ProjectName } from "#web/issue/badges.tsx";
import { openIssue, useOpenIssue } from "#web/issue/open-issue.tsx";
import { CopyResumePrompt, copyResumePrompt } from "#web/issue/resume-prompt.tsx";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { useLive } from "#web/live/store.ts";
import { setParams } from "#web/live/url.ts";
import { useItem, usePreloaded } from "#web/review/queries.ts";
import { ReviewScreen } from "#web/review/review-screen.tsx";
import { Button, IconButton } from "#web/ui/button.tsx";
import { PageHeader } from "#web/ui/layout.tsx";
import { Empty, Notice } from "#web/ui/notice.tsx";
import { useShortcuts } from "#web/ui/shortcuts.ts";
import type { Entry } from "./entries.ts";
import type { Queue } from "./queue.ts";
import { SnoozeControls, snoozeShortcuts } from "./snooze-controls.tsx";

const backToList = () => setParams({ item: null });
const goTo = (entry: Entry | undefined) => setParams({ item: entry?.key ?? null, issue: null }, { replace: true });

/** One issue with all that is needed to judge or answer it, and the way on through the inbox. */
export function ItemScreen({ issue, queue }: { issue: IssueRef; queue: Queue }) {
  const { detail, reviewData, isCodePending } = useItem(issue, "watch");
  // With the first snapshot comes where the reader left off.
  const synced = useLive((state) => state.synced);
  const error = detail.error ?? reviewData.error;
  // Nothing can be decided until the code is there to be seen. After that the screen stays up through reloads.
  const [ready, setReady] = useState(false);
  if (!ready && detail.data && reviewData.data && !isCodePending && synced) setReady(true);
  usePreloaded(ready ? queue.successor : undefined);

  // A verdict's answer may come after the queue has changed, or after the user has moved on.
  const latest = useRef<Queue>(undefined);
  useEffect(() => {
    latest.current = queue;
    return () => {
      latest.current = undefined;
    };
  });
  const moveOn = () => latest.current && goTo(latest.current.successor);

  const { current, previous, next } = queue;
  const panelOpen = useOpenIssue() !== undefined;
  useShortcuts("Inbox", [
    { keys: ["j"], label: "Next item", run: () => next && goTo(next) },
    { keys: ["k"], label: "Previous item", run: () => previous && goTo(previous) },
    ...(panelOpen ? [] : [{ keys: ["Escape"], label: "Back to the inbox", run: backToList }]),
    { keys: ["y"], label: "Copy resume prompt", run: () => copyResumePrompt(issue) },
    ...snoozeShortcuts(current, moveOn),
  ]);

  return (
    <>
      <PageHeader title="Inbox">
        <div className="flex items-center text-muted text-xs tabular-nums">
          <IconButton icon={ArrowLeft} label="Back to the inbox" onClick={backToList} />
          <IconButton icon={ChevronUp} label="Previous item" disabled={!previous} onClick={() => goTo(previous)} />
          <IconButton icon={ChevronDown} label="Next item" disabled={!next} onClick={() => goTo(next)} />
          {current && <span className="ml-1">{`${queue.index + 1} of ${queue.total}`}</span>}
        </div>
        <ProjectName project={issue.project} className="text-muted" />
        <span className="select-all font-mono text-muted text-xs">{issue.id}</span>
        <div className="ml-auto flex items-center gap-0.5">
          <CopyResumePrompt issue={issue} />
          {current && <SnoozeControls entry={current} onDone={moveOn} />}
          <IconButton icon={PanelRight} label="Open the issue's panel" onClick={() => openIssue(issue)} />
        </div>
      </PageHeader>
      {error && ready && (
        <Notice tone="warning" className="rounded-none">
          This may be out of date. {error.message}
        </Notice>
      )}
      {ready && detail.data && reviewData.data ? (
        <ReviewScreen issue={issue} detail={detail.data} reviewData={reviewData.data} onDone={moveOn} />
      ) : error ? (
        <Empty icon={CircleAlert} title={`${issue.id} cannot be shown`}>
          <p>{error.message}</p>
          <Button onClick={() => Promise.all([detail.refetch(), reviewData.refetch()])}>Try again</Button>
        </Empty>
      ) : (
        <p className="m-auto text-muted">Loading…</p>
      )}
    </>
  );
}
