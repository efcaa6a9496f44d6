import { useQuery } from "@tanstack/react-query";
import { ListChecks, MessageSquarePlus } from "lucide-react";
import { memo, useEffect, useState } from "react";
import type { CodeVersion, Diff, ReviewData } from "#shared/review.ts";
import { WHOLE_CHANGE } from "#shared/threads.ts";
import { LandingNotice } from "#web/issue/landing.tsx";
import { Button } from "#web/ui/button.tsx";
import { Section } from "#web/ui/layout.tsx";
import { Notice } from "#web/ui/notice.tsx";
import { useShortcuts } from "#web/ui/shortcuts.ts";
import { ChooseCommits } from "./choose-commits.tsx";
import { CommitList } from "./commit-list.tsx";
import { DiffView } from "./diff/diff-view.tsx";
import { useShownFiles } from "./diff/shown-files.ts";
import { SignalList } from "./diff/signal-list.tsx";
import { useScopeQuery, useWholeDiff } from "./queries.ts";
import { pickedScope, type Scope, scopesOf, usualScope } from "./scopes.ts";
import { type Reading, useScreen, useScreenState } from "./screen-state.ts";
import { LooseNotes } from "./threads/note.tsx";
import { beginRemark, type MarkedThread, useNotes } from "./threads/notes.ts";

const Sentences = ({ of }: { of: Array<string | undefined | false> }) =>
  of.map(
    (sentence) =>
      sentence && (
        <p key={sentence} className="text-muted">
          {sentence}
        </p>
      ),
  );

/** The last version of a scope stays while the next loads, and while a remark is being typed on it. */
function useDiff(scope: Scope) {
  const query = useQuery(useScopeQuery(useScreen().issue, scope));
  const typing = useScreenState(({ typing }) => typing);
  const [last, setLast] = useState<{ label: string; diff: Diff }>();
  const isHeld = last?.label === scope.label && (query.isPending || typing);
  if (!isHeld && query.data && (last?.diff !== query.data || last.label !== scope.label))
    setLast({ label: scope.label, diff: query.data });
  return { diff: isHeld ? last.diff : query.data, error: query.error, retry: query.refetch };
}

interface CodeProps {
  reviewData: ReviewData;
  threads: MarkedThread[];
  /** The code as it was when the screen opened. */
  opened: CodeVersion;
  onChosen: (chosen: ReviewData) => void;
}

export const Code = memo(function Code({ reviewData, threads, opened, onChosen }: CodeProps) {
  const { issue, store, inReview, hasKeys } = useScreen();
  const { work, landing } = reviewData;
  const scopes = scopesOf(work, opened);
  const picked = useScreenState(({ picked }) => picked);
  const scope = pickedScope(work, scopes, picked) ?? usualScope(work, inReview);
  const pick = (choice: Omit<NonNullable<Reading["picked"]>, "version">) =>
    store.setState({ picked: { ...choice, version: work.version }, position: undefined, cursor: undefined });

  const { diff, error, retry } = useDiff(scope);
  const whole = useWholeDiff(issue, work).data;
  const files = useShownFiles(diff, whole, work, scope, threads);
  const notes = useNotes(threads, files);

  // The way out of the full window is in the files' toolbar.
  const isEmpty = files.length === 0 && (diff !== undefined || error !== null);
  useEffect(() => void (isEmpty && store.setState({ fullWindow: false })), [store, isEmpty]);

  const [choosing, setChoosing] = useState(false);
  const remarkOnAll = () => beginRemark({ issue, store }, "", WHOLE_CHANGE);
  useShortcuts(
    "Review",
    inReview && hasKeys ? [{ keys: ["C"], label: "Remark on the whole change", run: remarkOnAll }] : [],
  );

  const aside = (
    <>
      {inReview && files.length > 0 && <span>Click a line number to remark on it.</span>}
      <span className="ml-auto flex flex-wrap">
        {inReview && (
          <Button variant="quiet" icon={MessageSquarePlus} onClick={remarkOnAll}>
            Remark on the whole
          </Button>
        )}
        {work.canBeChosen && (
          <Button variant="quiet" icon={ListChecks} onClick={() => setChoosing(true)}>
            Choose commits
          </Button>
        )}
      </span>
    </>
  );
  return (
    <div className="h-fit min-w-0 grow p-4 max-sm:px-2 @max-4xl:border-t">
      <Section title="Code" aside={aside}>
        <div className="flex flex-col gap-2">
          <Sentences of={[work.reason, ...work.notes]} />
          {work.doubts.length > 0 && <Notice tone="warning">{work.doubts.join("\n")}</Notice>}
          {landing && <LandingNotice landing={landing} />}
          <CommitList
            commits={work.commits}
            picked={scope.label}
            onPick={(sha) => pick(sha ? { sha } : { label: scopes[0].label })}
          />
          {scopes.length > 1 && (
            <div className="flex flex-wrap gap-1">
              {scopes.map(({ label }) => (
                <Button
                  key={label}
                  variant="quiet"
                  aria-pressed={label === scope.label}
                  onClick={() => pick({ label })}
                >
                  {label}
                </Button>
              ))}
            </div>
          )}
          {error && (
            <Notice tone="danger" action={<Button onClick={() => retry()}>Try again</Button>}>
              {error.message}
            </Notice>
          )}
          <Sentences of={[(diff?.files.length === 0 && scope.ifEmpty) || scope.about, ...(diff?.notes ?? [])]} />
          <SignalList
            files={files}
            others={scope.since === undefined ? undefined : whole?.files}
            showAll={() => pick({ label: scopes[0].label })}
          />
          <LooseNotes notes={notes.get("")} />
          {files.length > 0 && <DiffView key={scope.label} files={files} notes={notes} />}
        </div>
      </Section>
      {choosing && <ChooseCommits {...{ issue, reviewData, onChosen }} onClose={() => setChoosing(false)} />}
    </div>
  );
});
