import { addUp, type Change } from "#server/git/changes.ts";
import type { GitCommit } from "#server/git/commits.ts";
import type { Repository } from "#server/git/repository.ts";
import { type Snapshot, takeSnapshot } from "#server/git/snapshot.ts";
import type { StoredChoice } from "#server/state/work-notes.ts";
import { claimByLooks, claimFollowUps, claimLateCommits } from "./afterwards.ts";
import { claimByChoice, resolveChoice } from "./choice.ts";
import { claimDuringTheWork } from "./during.ts";
import { type Claimant, type Evidence, type Records, readEvidence } from "./evidence.ts";
import { explain } from "./explain.ts";
import { dropLeftBehind } from "./left-behind.ts";
import { likenessOfPath } from "./likeness.ts";
import { addUpCommits, type Part, partsOf } from "./parts.ts";
import { type Place, placeByName } from "./place.ts";
import { claimBySigns } from "./signs.ts";
import { allOf, Checkout, type Followed } from "./uncommitted.ts";
import { checkoutOf, findUnexplained } from "./whereabouts.ts";

/** An issue's code. */
export interface Found {
  place: Place;
  /** Oldest first. */
  commits: Array<GitCommit & Pick<Part, "sharedWith">>;
  /** All of it, committed or not. */
  changes: Change[];
  uncommitted: string[];
  /** Whether its commits hold all of it. */
  isInCommits: boolean;
  leftOut: Change[];
  leading: string[];
  reason: string;
  doubts: string[];
  notes: string[];
}

interface Options {
  choice?: StoredChoice;
  /** Finds the code as it was at this time. */
  until?: number;
}

/** An epic's children may each have had a worktree. */
const MOST_CHECKOUTS = 8;

function checkoutsOf({ claimants, repository }: Evidence): string[] {
  const paths = claimants.flatMap((issue) => (issue.isOwn && checkoutOf(issue)) || []);
  return [...new Set(paths)]
    .filter((path) => repository.branches.some(({ checkout }) => checkout === path))
    .slice(0, MOST_CHECKOUTS);
}

function leadingPaths(own: Claimant[], parts: Part[], changes: Change[]): string[] {
  if (parts.every(({ isMixed }) => !isMixed)) return [];
  const alone = new Set(parts.flatMap(({ isMixed, changes }) => (isMixed ? [] : changes.map(({ path }) => path))));
  const scores = changes.map(({ path }) => ({
    path,
    score: Math.max(alone.has(path) ? 1 : 0, ...own.map((issue) => likenessOfPath(issue, path))),
  }));
  return [
    ...new Set(
      scores
        .filter(({ score }) => score > 0)
        .sort((a, b) => b.score - a.score)
        .map(({ path }) => path),
    ),
  ];
}

export async function findWork(
  repository: Repository,
  records: Records,
  { choice, until }: Options = {},
): Promise<Found> {
  const chosen = choice && (await resolveChoice(repository, choice));
  const snapshots = new Map<string, Promise<Snapshot>>();
  const lookAt = (path: string) =>
    snapshots.getOrInsertComputed(path, () => takeSnapshot({ ...repository.folder, path }));
  // Its name nearly always tells the checkout, which can then be read along with the commits.
  const likely = !until && (chosen?.place ?? placeByName(repository, records.own[0]))?.checkout;
  const [evidence] = await Promise.all([readEvidence(repository, records, chosen), likely && lookAt(likely)]);
  if (until) evidence.commits = evidence.commits.filter(({ early }) => early <= until);
  const [issue] = evidence.claimants;
  const own = evidence.claimants.filter(({ isOwn }) => isOwn);
  const checkouts = checkoutsOf(evidence);
  const now = until ? [] : await Promise.all(checkouts.map(lookAt));
  const snapshotOf = (path: string | null) => now.find(({ checkout }) => checkout === path);

  const claims = await claimBySigns(evidence);
  const leftBehind = dropLeftBehind(claims, evidence);
  const unexplained = findUnexplained(evidence, claims);
  claimDuringTheWork(evidence, unexplained, claims);
  claimLateCommits(evidence, unexplained, claims, (one) => snapshotOf(checkoutOf(one))?.files ?? []);
  claimFollowUps(evidence, unexplained, claims);
  if (chosen) claimByChoice(chosen, claims, evidence);

  async function follow(): Promise<{ followed: Followed[]; parts: Part[] }> {
    const followed = await Promise.all(
      checkouts.map((path) =>
        chosen?.isWhole ? allOf(snapshotOf(path)) : new Checkout(path, evidence, claims).follow(snapshotOf(path)),
      ),
    );
    return { followed, parts: await partsOf(evidence, claims, followed, chosen) };
  }
  let { followed, parts } = await follow();
  if (!chosen && parts.length === 0 && followed.every(({ uncommitted }) => uncommitted.length === 0)) {
    claimByLooks(issue, evidence, unexplained, claims);
    ({ followed, parts } = await follow());
  }

  const uncommitted = followed.flatMap((one) => one.uncommitted);
  const committed = await addUpCommits(evidence, parts);
  const changes = addUp([...committed.changes, ...uncommitted]);
  return {
    place: issue.place,
    commits: parts
      .filter(({ commit, sign }) => sign !== "merge" || committed.merges.includes(commit))
      .map(({ commit, sharedWith }) => ({ ...commit, sharedWith })),
    changes,
    uncommitted: [...new Set(uncommitted.map(({ path }) => path))],
    isInCommits: uncommitted.length === 0,
    leftOut: followed[0]?.leftOut ?? [],
    leading: leadingPaths(own, parts, changes),
    ...explain({ evidence, parts, followed, changes, now, leftBehind, merges: committed.merges, choice, chosen }),
  };
}
