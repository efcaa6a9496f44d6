import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { Columns2, ListChecks, Rows2 } from "lucide-react";
import { memo, useMemo, useState } from "react";
import type { CodeVersion, Diff, ReviewData, Work } from "#shared/review.ts";
import { LandingNotice } from "#web/issue/landing.tsx";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { useStored } from "#web/live/stored.ts";
import { Button } from "#web/ui/button.tsx";
import { Section } from "#web/ui/layout.tsx";
import { Notice } from "#web/ui/notice.tsx";
import { useShortcuts } from "#web/ui/shortcuts.ts";
import { ChooseCommits } from "./choose-commits.tsx";
import { CommitList } from "./commit-list.tsx";
import { DiffView } from "./diff/diff-view.tsx";
import type { OnQuote } from "./diff/selection.ts";
import { diffQuery } from "./queries.ts";

/** A way to look at the work. */
interface Scope {
  label: string;
  version: CodeVersion;
  since?: CodeVersion;
  /** Said above its diff, and in the place of an empty one. */
  about?: string;
  ifEmpty?: string;
}

/** The first is what an approval covers. */
function scopesOf({ version, rejected, leftOut }: Work, opened: CodeVersion): [Scope, ...Scope[]] {
  const others: Array<Scope | false> = [
    rejected !== null && {
      label: "Since the last rejection",
      version,
      since: rejected,
      ifEmpty: "Its code has not changed since the rejection.",
    },
    opened !== version && {
      label: "Since you opened this",
      version,
      since: opened,
      ifEmpty: "The same changes, on a new base.",
    },
    leftOut !== "" && {
      label: "Other uncommitted changes",
      version: leftOut,
      about: "These lie in the same checkout. They do not seem to be its work, and an approval does not cover them.",
    },
  ];
  return [{ label: "All its work", version }, ...others.filter((scope) => scope !== false)];
}

const Notes = ({ notes }: { notes: Array<string | undefined | false> }) =>
  notes.map(
    (note) =>
      note && (
        <p key={note} className="text-muted">
          {note}
        </p>
      ),
  );

/** While the next version of a scope loads, the last one stays, so that the reader keeps their place. */
function useDiff(issue: IssueRef, { label, version, since }: Scope) {
  const query = useQuery(diffQuery(issue, version, since));
  const [last, setLast] = useState<{ label: string; diff: Diff }>();
  if (query.data && (last?.diff !== query.data || last.label !== label)) setLast({ label, diff: query.data });
  const diff = query.data ?? (query.isPending && last?.label === label ? last.diff : undefined);
  return { diff, error: query.error, retry: query.refetch };
}

interface CodeProps {
  issue: IssueRef;
  reviewData: ReviewData;
  /** The code as it was when the screen opened. */
  opened: CodeVersion;
  onQuote: OnQuote;
  onChosen: (chosen: ReviewData) => void;
}

export const Code = memo(function Code({ issue, reviewData, opened, onQuote, onChosen }: CodeProps) {
  const { work, landing } = reviewData;
  const scopes = scopesOf(work, opened);
  const [picked, pick] = useState<{ label?: string; sha?: string; version: CodeVersion }>();
  // A change brings back a view that holds it, since an approval would cover it.
  const isCurrent = picked?.version === work.version;
  const commit = work.commits.find(({ sha }) => isCurrent && sha === picked.sha);
  const scope: Scope = commit
    ? { label: commit.sha, version: commit.version, ifEmpty: "This commit changes no code." }
    : (scopes.find(({ label, since }) => label === picked?.label && (isCurrent || since !== undefined)) ?? scopes[0]);
  const { diff, error, retry } = useDiff(issue, scope);
  const files = useMemo(() => {
    const place = new Map(work.leading.map((path, index) => [path, index - work.leading.length]));
    return diff?.files.toSorted((a, b) => (place.get(a.path) ?? 0) - (place.get(b.path) ?? 0)) ?? [];
  }, [diff, work.leading]);

  const [choosing, setChoosing] = useState(false);
  const [stored, store] = useStored("diff:view");
  const view = stored === "split" ? "split" : "unified";
  const switchView = () => store(view === "split" ? "" : "split");
  useShortcuts("Review", [{ keys: ["v"], label: "Switch between unified and split diff", run: switchView }]);

  const aside = (
    <>
      {files.some(({ hunks }) => hunks.length > 0) && <span>Click line numbers to quote them.</span>}
      <span className="ml-auto flex flex-wrap">
        {work.canBeChosen && (
          <Button variant="quiet" icon={ListChecks} onClick={() => setChoosing(true)}>
            Choose commits
          </Button>
        )}
        <span className={clsx("flex", files.length === 0 && "invisible")}>
          <Button variant="quiet" icon={Rows2} aria-pressed={view === "unified"} onClick={() => store("")}>
            Unified
          </Button>
          <Button variant="quiet" icon={Columns2} aria-pressed={view === "split"} onClick={() => store("split")}>
            Split
          </Button>
        </span>
      </span>
    </>
  );
  return (
    <div className="h-fit min-w-0 grow p-4 @4xl:p-5 @max-4xl:border-t">
      <Section title="Code" aside={aside}>
        <div className="flex flex-col gap-2">
          <Notes notes={[work.reason, ...work.notes]} />
          {work.doubts.length > 0 && <Notice tone="warning">{work.doubts.join("\n")}</Notice>}
          {landing && <LandingNotice landing={landing} />}
          {scopes.length > 1 && (
            <div className="flex flex-wrap gap-1">
              {scopes.map(({ label }) => (
                <Button
                  key={label}
                  variant="quiet"
                  aria-pressed={label === scope.label}
                  onClick={() => pick({ label, version: work.version })}
                >
                  {label}
                </Button>
              ))}
            </div>
          )}
          <CommitList
            commits={work.commits}
            picked={commit?.sha}
            onPick={(sha) => pick({ sha, version: work.version })}
          />
          {error && (
            <Notice tone="danger" action={<Button onClick={() => retry()}>Try again</Button>}>
              {error.message}
            </Notice>
          )}
          <Notes notes={[scope.about, diff?.files.length === 0 && scope.ifEmpty, ...(diff?.notes ?? [])]} />
          {files.length > 0 && (
            <DiffView
              key={scope.label}
              files={files}
              uncommitted={commit ? [] : work.uncommitted}
              view={view}
              onQuote={onQuote}
            />
          )}
        </div>
      </Section>
      {choosing && <ChooseCommits {...{ issue, reviewData, onChosen }} onClose={() => setChoosing(false)} />}
    </div>
  );
});
