import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { Columns2, GitCommitHorizontal, Rows2 } from "lucide-react";
import { memo, useState } from "react";
import type { Commit, Diff, Work } from "#shared/review.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { useStored } from "#web/live/stored.ts";
import { Button } from "#web/ui/button.tsx";
import { Section } from "#web/ui/layout.tsx";
import { Failure, Notice } from "#web/ui/notice.tsx";
import { useShortcuts } from "#web/ui/shortcuts.ts";
import { Ago } from "#web/ui/time.tsx";
import { plural } from "#web/ui/words.tsx";
import { DiffView } from "./diff/diff-view.tsx";
import type { OnQuote } from "./diff/selection.ts";
import { diffQuery, uncommittedQuery } from "./queries.ts";

const LISTED_OPEN = 8;

/** The ways to choose commits, by their label. The first is the one that an approval covers. */
function scopesOf({ commits }: Work): Array<[string, Commit[]]> {
  const own = commits.filter((commit) => commit.own);
  const reworked = own.filter((commit) => commit.afterRejection);
  const scopes: Array<[string, Commit[]]> = [["All its work", own]];
  if (reworked.length > 0 && reworked.length < own.length) scopes.push(["Since the last rejection", reworked]);
  if (own.length < commits.length)
    scopes.push([`With ${plural(commits.length - own.length, "other commit")}`, commits]);
  return scopes;
}

function Basis({ id, work: { basis, branch, commits } }: { id: string; work: Work }) {
  const where = branch ? `on ${branch}` : "in the project's checkout";
  if (basis === "named") return null;
  if (commits.some(({ own }) => own)) {
    return (
      <Notice tone="warning">
        No commit names {id}. These were made {where} since work first began, so they may hold other work.
      </Notice>
    );
  }
  const rest =
    commits.length > 0
      ? `Those made ${where} since work began name other issues or came after the submission.`
      : `None has been made ${where} since work began.`;
  return (
    <p className="text-muted">
      No commit names {id}. {rest}
    </p>
  );
}

function CommitList({
  commits,
  picked,
  onPick,
}: {
  commits: Commit[];
  picked?: string;
  onPick: (sha?: string) => void;
}) {
  const [all, setAll] = useState(false);
  return (
    <ul aria-label="Commits" className="-mx-1.5">
      {(all ? commits : commits.slice(0, LISTED_OPEN)).map(({ sha, subject, author, time, own }) => (
        <li key={sha}>
          <button
            type="button"
            aria-pressed={sha === picked}
            title={sha === picked ? "Show all of these commits" : "Show only this commit"}
            onClick={() => onPick(sha === picked ? undefined : sha)}
            className={clsx(
              "flex min-h-7 w-full items-center gap-2 rounded-md px-1.5 text-left",
              sha === picked ? "bg-accent-soft" : "hover:bg-hover",
            )}
          >
            <GitCommitHorizontal className="text-muted" />
            <span className="shrink-0 font-mono text-muted text-xs">{sha.slice(0, 7)}</span>
            <span className={clsx("min-w-0 grow", !own && "text-muted")}>{subject}</span>
            <span className="shrink-0 text-muted text-xs @max-xl:hidden">
              {author} · <Ago time={time} />
            </span>
          </button>
        </li>
      ))}
      {!all && commits.length > LISTED_OPEN && (
        <li>
          <Button variant="quiet" onClick={() => setAll(true)}>
            Show {commits.length - LISTED_OPEN} more
          </Button>
        </li>
      )}
    </ul>
  );
}

const Notes = ({ notes = [] }: Partial<Pick<Diff, "notes">>) =>
  notes.map((note) => (
    <p key={note} className="text-muted">
      {note}
    </p>
  ));

interface CodeProps {
  issue: IssueRef;
  work: Work;
  closed: boolean;
  onQuote: OnQuote;
}

export const Code = memo(function Code({ issue, work, closed, onQuote }: CodeProps) {
  const scopes = scopesOf(work);
  // New commits bring the whole back on screen, since an approval would cover them.
  const [choice, choose] = useState<{ digest: string; scope: number; sha?: string }>();
  const { scope = 0, sha } = choice?.digest === work.digest ? choice : { sha: undefined };
  const listed = (scopes[scope] ?? scopes[0])?.[1] ?? [];
  const diff = useQuery(
    diffQuery(
      issue.project,
      listed.filter((commit) => !sha || commit.sha === sha),
    ),
  );
  const { data: uncommitted, error } = useQuery({ ...uncommittedQuery(issue), enabled: !closed });

  const [stored, store] = useStored("diff:view");
  const view = stored === "split" ? "split" : "unified";
  const switchView = () => store(view === "split" ? "" : "split");
  useShortcuts("Review", [{ keys: ["v"], label: "Switch between unified and split diff", run: switchView }]);

  const unreadable = work.commits.length === 0 && work.notes.length > 0;
  const aside = (
    <>
      {diff.data?.files.some(({ hunks }) => hunks.length > 0) && <span>Click line numbers to quote them.</span>}
      <span className={clsx("ml-auto flex", !diff.data?.files.length && !uncommitted?.files.length && "invisible")}>
        <Button variant="quiet" icon={Rows2} aria-pressed={view === "unified"} onClick={() => store("")}>
          Unified
        </Button>
        <Button variant="quiet" icon={Columns2} aria-pressed={view === "split"} onClick={() => store("split")}>
          Split
        </Button>
      </span>
    </>
  );
  return (
    <div className="flex h-fit min-w-0 grow flex-col gap-6 p-4 @4xl:p-5 @max-4xl:border-t">
      <Section title="Code" aside={aside}>
        <div className="flex flex-col gap-2">
          {!unreadable && <Basis id={issue.id} work={work} />}
          <Notes notes={work.notes} />
          {scopes.length > 1 && (
            <div className="flex flex-wrap gap-1">
              {scopes.map(([label], index) => (
                <Button
                  key={label}
                  variant="quiet"
                  aria-pressed={index === scope}
                  onClick={() => choose({ digest: work.digest, scope: index })}
                >
                  {label}
                </Button>
              ))}
            </div>
          )}
          <CommitList
            commits={listed}
            picked={sha}
            onPick={(picked) => choose({ digest: work.digest, scope, sha: picked })}
          />
          <Failure error={diff.error} />
          <Notes notes={diff.data?.notes} />
          {diff.data && diff.data.files.length > 0 && (
            <DiffView key={diff.dataUpdatedAt} files={diff.data.files} view={view} onQuote={onQuote} />
          )}
        </div>
      </Section>
      <Failure error={error} />
      {uncommitted && uncommitted.files.length > 0 && (
        <Section
          title="Uncommitted changes"
          aside={`In ${uncommitted.checkout}. They may be other work, and an approval does not cover them.`}
        >
          <DiffView files={uncommitted.files} view={view} onQuote={onQuote} />
        </Section>
      )}
      <Notes notes={uncommitted?.notes.filter((note) => !work.notes.includes(note))} />
    </div>
  );
});
