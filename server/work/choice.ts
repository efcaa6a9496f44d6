import { least } from "d3-array";
import { listRange, originOf, resolveCommits } from "#server/git/commits.ts";
import type { Branch, Repository } from "#server/git/repository.ts";
import type { StoredChoice } from "#server/state/work-notes.ts";
import { Failure } from "#shared/node/failure.ts";
import { realPath } from "#shared/node/paths.ts";
import { type CodeChoice, MAX_COMMITS } from "#shared/review.ts";
import type { Claims } from "./claims.ts";
import type { Chosen, Evidence } from "./evidence.ts";
import { findBranch, isBase, toPlace } from "./place.ts";

/** The user's correction of what was found. */

export interface ResolvedChoice extends Chosen {
  /** Commits made since then are found by the signs again. */
  time: number;
  /** All of a branch or worktree, with what is uncommitted there. */
  isWhole: boolean;
}

const findNamed = (repository: Repository, name: string) =>
  findBranch(repository, name) ?? repository.branches.find(({ checkout }) => checkout === realPath(name));

async function addedBy({ folder, bases }: Repository, { tip }: Branch): Promise<string[]> {
  const others = bases.flatMap((base) => base.tip ?? []);
  return tip ? (await listRange(folder, tip, others, MAX_COMMITS)).map(({ sha }) => sha) : [];
}

/** Undefined if the branch that was chosen is gone. */
export async function resolveChoice(
  repository: Repository,
  { time, branch, commits }: StoredChoice,
): Promise<ResolvedChoice | undefined> {
  const found = branch === null ? undefined : findNamed(repository, branch);
  const place = found && toPlace(repository, found);
  if (commits) return { time, place, commits, isWhole: false };
  return found && { time: Infinity, place, commits: await addedBy(repository, found), isWhole: true };
}

export function claimByChoice(
  { time, commits: shas, isWhole }: ResolvedChoice,
  claims: Claims,
  evidence: Evidence,
): void {
  const {
    commits,
    graph,
    claimants: [issue],
  } = evidence;
  const current = commits.filter(({ sha }) => graph.commits.has(sha));
  const chosen = commits
    .filter(({ sha }) => shas.includes(sha) || (isWhole && issue.added.has(sha)))
    .map((commit) => {
      const copies = current.filter(
        (other) =>
          originOf(other) === originOf(commit) &&
          graph.ancestors(issue.place.tip).has(other.sha) &&
          other.committed >= Math.floor(time / 1000) * 1000,
      );
      // A rebase or an amendment has replaced it.
      const isReplaced = !graph.ancestors(issue.place.tip).has(commit.sha);
      return (isReplaced && (copies.find(({ subject }) => subject === commit.subject) ?? copies[0])) || commit;
    });
  for (const claim of claims.all()) {
    if (claim.issue.isOwn && (claim.commit.early < time || chosen.includes(claim.commit))) claims.remove(claim);
  }
  for (const commit of new Set(chosen)) claims.add({ issue, commit, sign: "chosen" });
}

async function commitsNamed(repository: Repository, name: string): Promise<string[]> {
  const sides = name.split(/\s*\.{2,3}\s*/).map((side) => side || "HEAD");
  const found = await resolveCommits(repository, sides);
  const unknown = sides.find((side) => !found.has(side));
  if (unknown || sides.length > 2)
    throw new Failure("invalid", `This repository has no branch, worktree or commit ${unknown ?? name}.`);
  const [from = "", to] = sides.map((side) => found.get(side) ?? "");
  if (!to) return [from];
  const range = await listRange(repository.folder, to, [from], MAX_COMMITS + 1);
  if (range.length === 0) throw new Failure("invalid", `The range ${name} holds no commit.`);
  if (range.length > MAX_COMMITS)
    throw new Failure("too_large", `The range ${name} holds over ${MAX_COMMITS} commits.`);
  return range.map(({ sha }) => sha);
}

/** The side branch that holds these commits, so that they can be followed when it is rebased. */
async function branchHolding(repository: Repository, commits: string[]): Promise<string | null> {
  const holding: Array<{ name: string; size: number }> = [];
  const sides = repository.branches.filter((branch) => !branch.isRemote && !isBase(repository, branch));
  for (const branch of sides.sort((a, b) => b.time - a.time).slice(0, MOST_BRANCHES)) {
    const added = await addedBy(repository, branch);
    if (commits.some((sha) => added.includes(sha)))
      holding.push({
        name: branch.name,
        size: added.length - 1000 * commits.filter((sha) => added.includes(sha)).length,
      });
  }
  return least(holding, ({ size }) => size)?.name ?? null;
}

const MOST_BRANCHES = 40;

/** A range is pinned to its commits, since `HEAD~3..` would drift. A branch or worktree is followed. */
export async function toStoredChoice(
  repository: Repository,
  choice: CodeChoice,
): Promise<Pick<StoredChoice, "branch" | "commits">> {
  const branch = choice.kind === "named" ? findNamed(repository, choice.name) : undefined;
  if (choice.kind === "named" && branch) {
    if (isBase(repository, branch) && !branch.checkout)
      throw new Failure(
        "invalid",
        `${branch.name} is what work is merged into. Give a range, such as ${branch.name}~3..${branch.name}.`,
      );
    return { branch: branch.name === choice.name ? branch.name : (branch.checkout ?? branch.name), commits: null };
  }
  const commits = choice.kind === "named" ? await commitsNamed(repository, choice.name) : choice.commits;
  const found = await resolveCommits(repository, commits);
  const unknown = commits.find((sha) => !found.has(sha));
  if (unknown) throw new Failure("invalid", `This repository has no commit ${unknown}.`);
  return { branch: await branchHolding(repository, commits), commits };
}
