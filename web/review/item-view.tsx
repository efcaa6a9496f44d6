import { useCallback, useEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { Detail } from "#shared/api.ts";
import type { Dossier } from "#shared/review.ts";
import { readDraft, writeDraft } from "#web/editing/drafts.ts";
import { dossierQuery } from "#web/issue/dossier.ts";
import { type Reading, useReading } from "#web/issue/reading.ts";
import { noteDraft, reasonDraft } from "#web/live/draft-names.ts";
import { queryClient } from "#web/live/queries.ts";
import type { IssueRef } from "#web/live/request.ts";
import { keepPlace } from "#web/ui/keep-place.ts";
import { Notice } from "#web/ui/notice.tsx";
import { Answers } from "./answers.tsx";
import { Changes } from "./changes.tsx";
import { Code } from "./code.tsx";
import type { OnQuote } from "./diff/selection.ts";
import { Heading } from "./heading.tsx";
import { diffQuery, ownCommits } from "./queries.ts";
import { Story } from "./story.tsx";
import { useVerdict } from "./use-verdict.ts";
import { Verdict } from "./verdict.tsx";

/** After a refusal, the new code must be on screen before another verdict can cover it. */
function useReadingWithCode(issue: IssueRef, detail: Detail): Reading & { refusals: number } {
  const [refusals, setRefusals] = useState(0);
  const reading = useReading(issue, detail);
  async function reload() {
    const fresh = await reading.reload();
    const dossier = queryClient.getQueryData(dossierQuery(issue).queryKey);
    await queryClient.fetchQuery(diffQuery(issue.project, ownCommits(dossier)));
    setRefusals((count) => count + 1);
    return fresh;
  }
  return { ...reading, reload, refusals };
}

interface ItemViewProps {
  issue: IssueRef;
  detail: Detail;
  dossier: Dossier;
  onDone: () => void;
}

/** Side by side where there is room: what the agent says, and what it did. */
export function ItemView({ issue, detail, dossier, onDone }: ItemViewProps) {
  const reading = useReadingWithCode(issue, detail);
  const form = useVerdict(issue, detail, reading, onDone);
  const [opened, setOpened] = useState({ detail, dossier });
  const inReview = detail.issue.status === "in_review" && !detail.issue.deleted_at;
  if (inReview && opened.detail.issue.status !== "in_review") setOpened({ detail, dossier });
  const scroller = useRef<HTMLDivElement>(null);
  useEffect(() => scroller.current?.focus({ preventScroll: true }), []);
  useEffect(() => keepPlace(scroller.current), []);

  const draft = inReview ? reasonDraft(issue) : noteDraft(issue);
  const quote = useCallback<OnQuote>(
    (text, replaces = "") => {
      const typed = readDraft(draft).replace(replaces, "").trim();
      // The box must have the focus before the next key, or that key would be a shortcut.
      flushSync(() => writeDraft(draft, `${typed ? `${typed}\n\n` : ""}${text}\n`));
      const box = scroller.current?.querySelector<HTMLTextAreaElement>("[data-quotes] textarea");
      box?.focus();
      box?.setSelectionRange(box.value.length, box.value.length);
      box?.scrollTo(0, box.scrollHeight);
    },
    [draft],
  );

  return (
    <div className="min-h-0 grow [container-type:size]">
      <div
        ref={scroller}
        data-scroller
        tabIndex={-1}
        className="flex h-full overflow-y-auto outline-none @max-4xl:flex-col"
      >
        <div className="flex w-[clamp(24rem,38%,36rem)] shrink-0 flex-col @4xl:sticky @4xl:top-0 @4xl:border-r @max-4xl:contents">
          <article
            ref={keepPlace}
            aria-label="The work"
            className="flex grow flex-col gap-5 p-4 @4xl:min-h-0 @4xl:overflow-y-auto @4xl:p-5"
          >
            {detail.issue.deleted_at && <Notice tone="warning">This issue has been deleted.</Notice>}
            <Heading project={issue.project} issue={detail.issue} />
            {opened.detail.issue.status === "in_review" && (
              <Changes before={opened} after={{ detail, dossier }} refused={reading.refusals} />
            )}
            {!detail.issue.deleted_at && (
              <Answers
                {...{ issue, detail, reading }}
                onReject={() => form.choose("reject")}
                onAppended={(after) => {
                  reading.acknowledge({ text: after.seen.text });
                  const { description } = after.issue;
                  setOpened({
                    ...opened,
                    detail: {
                      ...opened.detail,
                      seen: { ...opened.detail.seen, text: after.seen.text },
                      issue: { ...opened.detail.issue, description },
                    },
                  });
                }}
              />
            )}
            <Story issue={issue} detail={detail} dossier={dossier} onQuote={quote} />
          </article>
          <Verdict {...{ issue, detail, reading, form }} active={inReview} />
        </div>
        <Code issue={issue} work={dossier.work} closed={detail.issue.status === "closed"} onQuote={quote} />
      </div>
    </div>
  );
}
