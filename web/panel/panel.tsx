import { useQuery } from "@tanstack/react-query";
import { CircleAlert, Code, FileDiff, X } from "lucide-react";
import { useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { ProjectName } from "#web/issue/badges.tsx";
import { closeIssue, reviewHref } from "#web/issue/open-issue.tsx";
import { CopyResumePrompt } from "#web/issue/resume-prompt.tsx";
import { type IssueRef, keyOf } from "#web/live/issue-ref.ts";
import { detailQuery } from "#web/live/queries.ts";
import { ShowSource } from "#web/markdown/markdown.tsx";
import { Button, IconButton } from "#web/ui/button.tsx";
import { isField } from "#web/ui/fields.ts";
import { Empty, Notice } from "#web/ui/notice.tsx";
import { useShortcuts } from "#web/ui/shortcuts.ts";
import { HeaderActions } from "./header-actions.tsx";
import { IssueView } from "./issue-view.tsx";

/** Lets Tab go on in the panel, not through the page behind it. */
function takeFocus(header: HTMLElement | null): void {
  if (!isField(document.activeElement)) header?.focus({ preventScroll: true });
}

export function Panel({ issue }: { issue: IssueRef }) {
  const { data: detail, error, refetch } = useQuery(detailQuery(issue));
  const [showSource, setShowSource] = useState(false);
  useShortcuts("Issue", [{ keys: ["Escape"], label: "Close the issue's panel", run: closeIssue }]);

  return (
    <>
      <header
        ref={takeFocus}
        tabIndex={-1}
        className="outline-none flex h-12 shrink-0 items-center gap-2 border-b pr-3 pl-5 text-muted max-md:pl-4"
      >
        <ProjectName project={issue.project} />
        <span className="mr-auto shrink-0 select-all font-mono text-xs">{issue.id}</span>
        <Button variant="quiet" icon={FileDiff} onClick={() => navigate(reviewHref(issue))}>
          <span className="max-sm:sr-only">Diff</span>
        </Button>
        <CopyResumePrompt issue={issue} compact />
        <IconButton
          icon={Code}
          label="Show Markdown source"
          aria-pressed={showSource}
          onClick={() => setShowSource(!showSource)}
        />
        <HeaderActions issue={issue} />
        <IconButton icon={X} label="Close panel" onClick={closeIssue} />
      </header>
      {error && detail && (
        <Notice tone="warning" className="rounded-none">
          This may be out of date. {error.message}
        </Notice>
      )}
      {error && !detail && (
        <Empty icon={CircleAlert} title={`${issue.id} cannot be shown`}>
          <p>{error.message}</p>
          <Button onClick={() => refetch()}>Try again</Button>
        </Empty>
      )}
      <ShowSource value={showSource}>
        {detail && <IssueView key={keyOf(issue)} issue={issue} detail={detail} />}
      </ShowSource>
    </>
  );
}
