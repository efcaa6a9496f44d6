import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useId, useState } from "react";
import type { CodeChoice, ReviewData } from "#shared/review.ts";
import { readReviewData, reviewDataQuery } from "#web/issue/review-data.ts";
import { send } from "#web/live/client.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { queryClient } from "#web/live/queries.ts";
import { get } from "#web/live/request.ts";
import { Button } from "#web/ui/button.tsx";
import { Dialog, DialogActions } from "#web/ui/dialog.tsx";
import { Failure } from "#web/ui/notice.tsx";
import { Ago } from "#web/ui/time.tsx";

interface TicksProps {
  legend: string;
  options: Array<{ value: string; label: ReactNode }>;
  ticked: string[];
  onChange: (ticked: string[]) => void;
}

function Ticks({ legend, options, ticked, onChange }: TicksProps) {
  if (options.length === 0) return null;
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 font-medium text-muted text-xs">{legend}</legend>
      <div className="max-h-56 overflow-y-auto rounded-md border">
        {options.map(({ value, label }) => (
          <label key={value} className="flex min-h-7 items-center gap-2 px-2 hover:bg-hover">
            <input
              type="checkbox"
              className="shrink-0"
              checked={ticked.includes(value)}
              onChange={({ target }) =>
                onChange(target.checked ? [...ticked, value] : ticked.filter((other) => other !== value))
              }
            />
            {label}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

interface ChooseProps {
  issue: IssueRef;
  reviewData: ReviewData;
  onChosen: (chosen: ReviewData) => void;
  onClose: () => void;
}

/** Lets the user say which code is the issue's. */
export function ChooseCommits({ issue, reviewData: { work, isChosen }, onChosen, onClose }: ChooseProps) {
  const candidates = useQuery({
    queryKey: ["candidates", issue.project, issue.id],
    queryFn: () => get("GET /projects/:project/issues/:id/candidates", { params: issue }),
    gcTime: 0,
  });
  const [commits, setCommits] = useState(() => work.commits.map(({ sha }) => sha));
  const [files, setFiles] = useState(work.uncommitted);
  const [name, setName] = useState("");
  const names = useId();
  const save = useMutation({
    async mutationFn(choice: CodeChoice | null) {
      await send("PUT /projects/:project/issues/:id/code", { params: issue, body: { choice } });
      // A read that is under way may have begun before the choice.
      await queryClient.cancelQueries(reviewDataQuery(issue));
      onChosen(await readReviewData(issue));
      onClose();
    },
  });
  const { commits: offered = [], files: dirty = [], branches = [], worktrees = [] } = candidates.data ?? {};
  const commitOptions = offered.map(({ sha, subject, author, time, branch }) => ({
    value: sha,
    label: (
      <>
        <span className="shrink-0 font-mono text-muted text-xs">{sha.slice(0, 7)}</span>
        <span className="min-w-0 grow">
          {subject} {branch && <span className="chip">{branch}</span>}
        </span>
        <span className="shrink-0 text-muted text-xs max-sm:hidden">
          {author} · <Ago time={time} />
        </span>
      </>
    ),
  }));
  const fileOptions = dirty.map((path) => ({ value: path, label: <span className="font-mono text-xs">{path}</span> }));

  return (
    <Dialog title="Choose commits" wide onClose={onClose}>
      <form
        className="flex flex-col gap-3"
        onSubmit={(event) => {
          event.preventDefault();
          save.mutate(name.trim() ? { kind: "named", name } : { kind: "commits", commits, files });
        }}
      >
        <label className="flex flex-col gap-1">
          <span className="font-medium text-muted text-xs">A branch, range or worktree</span>
          <input
            className="field"
            list={names}
            placeholder="topic, main..topic, or a folder"
            value={name}
            onChange={({ target }) => setName(target.value)}
          />
          <datalist id={names}>
            {[...branches, ...worktrees].map((value) => (
              <option key={value} value={value} />
            ))}
          </datalist>
        </label>
        <fieldset disabled={name.trim() !== ""} className="flex min-w-0 flex-col gap-3 disabled:opacity-50">
          {candidates.isPending && <p className="text-muted">Loading…</p>}
          <Ticks legend="Or these, newest first" options={commitOptions} ticked={commits} onChange={setCommits} />
          <Ticks legend="Uncommitted files" options={fileOptions} ticked={files} onChange={setFiles} />
        </fieldset>
        <Failure error={save.error ?? candidates.error} />
        <DialogActions>
          {isChosen && (
            <Button variant="quiet" className="mr-auto" onClick={() => save.mutate(null)}>
              Forget my choice
            </Button>
          )}
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={save.isPending}>
            Use these
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
