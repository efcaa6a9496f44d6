import clsx from "clsx";
import { useCallback, useEffect, useMemo, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { useStore } from "zustand";
import type { Detail } from "#shared/api.ts";
import { type ReviewData, wholeVersion } from "#shared/review.ts";
import { readDraft, writeDraft } from "#web/editing/drafts.ts";
import { diffQuery } from "#web/issue/code-queries.ts";
import { UnlandedDependencies } from "#web/issue/landing.tsx";
import { useOpenIssue } from "#web/issue/open-issue.tsx";
import { reviewDataQuery } from "#web/issue/review-data.ts";
import { type SeenVersion, useSeenVersion } from "#web/issue/seen-version.ts";
import { noteDraft, reasonDraft } from "#web/live/draft-names.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { queryClient } from "#web/live/queries.ts";
import { Notice } from "#web/ui/notice.tsx";
import { scrollAnchor } from "#web/ui/scroll-anchor.ts";
import { Answers } from "./answers.tsx";
import { Changes } from "./changes.tsx";
import { Code } from "./code.tsx";
import { Heading } from "./heading.tsx";
import { useWholeDiff } from "./queries.ts";
import { useScreenStore } from "./reading.ts";
import { type OnQuote, ScreenContext } from "./screen-state.ts";
import { useMarkedThreads } from "./threads/notes.ts";
import { useVerdict } from "./use-verdict.ts";
import { Verdict } from "./verdict.tsx";
import { WorkReport } from "./work-report.tsx";

/** The code must be on screen before a verdict can cover it. */
function useSeenVersionWithCode(
  issue: IssueRef,
  detail: Detail,
  { work }: ReviewData,
): SeenVersion & { refusals: number } {
  const [refusals, setRefusals] = useState(0);
  const version = useSeenVersion(issue, detail);
  const diff = useWholeDiff(issue, work);
  async function reload() {
    const fresh = await version.reload();
    const { work } = await queryClient.ensureQueryData(reviewDataQuery(issue));
    await queryClient.prefetchQuery(diffQuery(issue, wholeVersion(work)));
    setRefusals((count) => count + 1);
    return fresh;
  }
  return { ...version, reload, refusals, heldBecause: diff.data ? version.heldBecause : "its diff has not loaded." };
}

/** `--covered` is how much of the height the toolbar and the verdict take from the file tree. */
const STACKED = "flex-col [--covered:10rem]";
const BESIDE = "[--covered:3rem] @max-4xl:flex-col @max-4xl:[--covered:10rem]";

interface ReviewScreenProps {
  issue: IssueRef;
  detail: Detail;
  reviewData: ReviewData;
  onDone: () => void;
}

/** Side by side where there is room: what the agent says, and what it did. */
export function ReviewScreen({ issue, detail, reviewData, onDone }: ReviewScreenProps) {
  const version = useSeenVersionWithCode(issue, detail, reviewData);
  const form = useVerdict(issue, detail, version, onDone);
  const [opened, setOpened] = useState({ detail, reviewData });
  const inReview = detail.issue.status === "in_review" && !detail.issue.deleted_at;
  if (inReview && opened.detail.issue.status !== "in_review") setOpened({ detail, reviewData });
  const scroller = useRef<HTMLDivElement>(null);
  useEffect(() => scroller.current?.focus({ preventScroll: true }), []);
  useEffect(() => scrollAnchor(scroller.current), []);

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

  const { acknowledge } = version;
  // The user's own choice of code is no news to them.
  const onChosen = useCallback(
    (chosen: ReviewData) => {
      acknowledge({ code: chosen.work.version });
      setOpened((earlier) => ({ ...earlier, reviewData: chosen }));
    },
    [acknowledge],
  );

  const store = useScreenStore(issue, detail);
  const threads = useMarkedThreads(issue, detail, reviewData.work);
  const hasKeys = useOpenIssue() === undefined;
  const { project, id } = issue;
  const { checkout } = reviewData.work;
  const screen = useMemo(
    () => ({ issue: { project, id }, store, inReview, hasKeys, checkout, onQuote: quote }),
    [project, id, store, inReview, hasKeys, checkout, quote],
  );
  const isFull = useStore(store, ({ fullWindow }) => fullWindow) && hasKeys;
  // What a refusal points to stands beside the code.
  useEffect(() => void (version.refusals > 0 && store.setState({ fullWindow: false })), [store, version.refusals]);

  return (
    <ScreenContext value={screen}>
      <div className={clsx("min-h-0 grow [container-type:size]", isFull && "fixed inset-0 z-30 bg-surface")}>
        <div
          ref={scroller}
          data-scroller
          tabIndex={-1}
          className={clsx("flex h-full overflow-y-auto outline-none", isFull ? STACKED : BESIDE)}
        >
          <div
            className={
              isFull
                ? "contents"
                : "flex w-[clamp(22rem,29%,32rem)] shrink-0 flex-col @4xl:sticky @4xl:top-0 @4xl:border-r @max-4xl:contents"
            }
          >
            <article
              ref={scrollAnchor}
              aria-label="The work"
              hidden={isFull}
              className="flex grow flex-col gap-5 p-4 @4xl:min-h-0 @4xl:overflow-y-auto"
            >
              {detail.issue.deleted_at && <Notice tone="warning">This issue has been deleted.</Notice>}
              <Heading project={issue.project} issue={detail.issue} />
              <UnlandedDependencies issue={issue} />
              {opened.detail.issue.status === "in_review" && (
                <Changes issue={issue} before={opened} after={{ detail, reviewData }} refused={version.refusals} />
              )}
              {!detail.issue.deleted_at && (
                <Answers
                  {...{ issue, detail, version }}
                  onReject={() => form.choose("reject")}
                  onAppended={(after) => {
                    version.acknowledge({ text: after.seen.text });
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
              <WorkReport issue={issue} detail={detail} reviewData={reviewData} onQuote={quote} threads={threads} />
            </article>
            <Verdict {...{ issue, detail, version, form }} active={inReview} />
          </div>
          <Code reviewData={reviewData} threads={threads} opened={opened.reviewData.work.version} onChosen={onChosen} />
        </div>
      </div>
    </ScreenContext>
  );
}
