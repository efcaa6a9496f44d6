import clsx from "clsx";
import { Ellipsis, GitCommitHorizontal } from "lucide-react";
import { useState } from "react";
import type { Commit } from "#shared/review.ts";
import { Button, IconButton } from "#web/ui/button.tsx";
import { Ago } from "#web/ui/time.tsx";

const LISTED_OPEN = 5;

interface CommitListProps {
  commits: Commit[];
  /** The one that is shown alone. */
  picked?: string;
  onPick: (sha?: string) => void;
}

function CommitRow({ commit, picked, onPick }: Omit<CommitListProps, "commits"> & { commit: Commit }) {
  const { sha, subject, body, author, time, sharedWith } = commit;
  const [showsBody, setShowsBody] = useState(false);
  const isPicked = sha === picked;
  return (
    <li>
      <div className="flex items-start">
        <button
          type="button"
          aria-pressed={isPicked}
          title={isPicked ? "Show all of the work" : "Show only this commit"}
          onClick={() => onPick(isPicked ? undefined : sha)}
          className={clsx(
            "flex min-h-7 min-w-0 grow items-center gap-2 rounded-md px-1.5 text-left",
            isPicked ? "bg-accent-soft" : "hover:bg-hover",
          )}
        >
          <GitCommitHorizontal className="text-muted" />
          <span className="shrink-0 font-mono text-muted text-xs">{sha.slice(0, 7)}</span>
          <span className="min-w-0 grow">
            {subject}
            {sharedWith.length > 0 && (
              <span className="chip ml-2" title={sharedWith.join(", ")}>
                Also for {sharedWith[0]}
                {sharedWith.length > 1 && ` +${sharedWith.length - 1}`}
              </span>
            )}
          </span>
          <span className="shrink-0 text-muted text-xs @max-xl:hidden">
            {author} · <Ago time={time} />
          </span>
        </button>
        <IconButton
          icon={Ellipsis}
          label="Show the whole message"
          aria-expanded={showsBody}
          className={clsx(!body && "invisible")}
          onClick={() => setShowsBody(!showsBody)}
        />
      </div>
      {showsBody && <p className="mb-1 ml-7 max-h-80 overflow-y-auto whitespace-pre-wrap text-muted">{body}</p>}
    </li>
  );
}

export function CommitList({ commits, ...rest }: CommitListProps) {
  const [all, setAll] = useState(false);
  if (commits.length === 0) return null;
  return (
    <ul aria-label="Commits" className="-mx-1.5">
      {(all ? commits : commits.slice(0, LISTED_OPEN)).map((commit) => (
        <CommitRow key={commit.sha} commit={commit} {...rest} />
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
