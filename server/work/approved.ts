import { addUp, changesOfCommits, hashOf } from "#server/git/changes.ts";
import { readCommits, resolveCommits } from "#server/git/commits.ts";
import { keepCopies, missingOf } from "#server/git/objects.ts";
import type { Repository } from "#server/git/repository.ts";
import { type ApprovedCode, MAX_COMMITS } from "#shared/review.ts";
import type { Found } from "./find.ts";
import { findBranch, toPlace } from "./place.ts";

/** From an issue's code to the record of its approval, and back. */

const MOST_FILES = 500;

/** git forgets the files of a deleted or rebased branch in time, so td-tower keeps those that the user has judged. */
export function keepFiles({ repository, changes }: Found & { repository: Repository }): void {
  keepCopies(
    repository,
    changes.flatMap(({ before, after }) => [before, after]),
  ).catch(() => {});
}

export function toApprovedCode({ place, commits, changes }: Found): ApprovedCode {
  return {
    branch: place.branch,
    commits: commits.slice(-MAX_COMMITS).map(({ sha, subject }) => ({ sha, subject })),
    files: changes.length > MOST_FILES ? null : changes,
  };
}

export async function readApproved(repository: Repository, { branch, commits, files }: ApprovedCode): Promise<Found> {
  const { folder } = repository;
  const shas = [
    ...(
      await resolveCommits(
        repository,
        commits.map(({ sha }) => sha),
      )
    ).values(),
  ];
  const kept = await readCommits(folder, shas);
  const inCommits = [...(await changesOfCommits(folder, shas)).values()].flat();
  const all = files ?? addUp(inCommits);
  const lost = new Set(
    await missingOf(
      folder,
      all.flatMap(({ before, after }) => [before, after]),
    ),
  );
  const changes = all.filter(({ before, after }) => !lost.has(hashOf(before)) && !lost.has(hashOf(after)));
  const gone = commits
    .filter(({ sha }) => !shas.includes(sha))
    .map(({ sha, subject }) => `${sha.slice(0, 7)} ${subject}`);
  const committed = new Set(inCommits.map(({ path, after }) => `${after} ${path}`));
  const isWhole = gone.length === 0 && all.every(({ path, after }) => committed.has(`${after} ${path}`));
  return {
    place: { ...toPlace(repository, branch ? findBranch(repository, branch) : undefined), branch },
    commits: kept.map((commit) => ({ ...commit, sharedWith: [] })),
    changes,
    uncommitted: [],
    isInCommits: isWhole,
    leftOut: [],
    leading: [],
    reason: "Showing the code that you approved.",
    doubts: files ? [] : ["It had too many files to record, so this is all that its commits change."],
    notes: [
      ...(gone.length > 0 ? [`No longer in the repository: ${gone.join("; ")}.`] : []),
      ...(changes.length < all.length
        ? [`${all.length - changes.length} of its files can no longer be shown: git has dropped their contents.`]
        : []),
    ],
  };
}
