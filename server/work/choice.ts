import { resolve } from "node:path";
import { listRange, originOf, resolveCommits } from "#server/git/commits.ts";
import type { Branch, Repository } from "#server/git/repository.ts";
import type { StoredChoice } from "#server/state/work-notes.ts";
import { readingsOf } from "#server/td/locate.ts";
import { Failure } from "#shared/node/failure.ts";
import { realPath } from "#shared/node/paths.ts";
import { type CodeChoice, MAX_COMMITS } from "#shared/review.ts";
import type { Claims } from "./claims.ts";
import type { Candidate, Chosen, Evidence } from "./evidence.ts";
import { findBranch, isBase, toPlace } from "./place.ts";

/** The user's correction of what was found. */

export interface ResolvedChoice extends Chosen {
  /** Commits made since then are found by the signs again. */
  time: number;
  /** All of a branch or worktree, with what is uncommitted there. */
  isWhole: boolean;
}

const MOST_BRANCHES = 40;

function findNamed(repository: Repository, name: string): Branch | undefined {
  const paths = readingsOf(name).map((path) => realPath(resolve(repository.folder.path, path)));
  return findBranch(repository, name) ?? repository.branches.find(({ checkout }) => paths.includes(checkout ?? ""));
}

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

/** The commit, or the copy with which a rebase or an amendment has replaced it since it was chosen. */
function latestCopyOf(commit: Candidate, since: number, { commits, graph, claimants: [issue] }: Evidence): Candidate {
  const current = graph.ancestors(issue.place.tip);
  if (current.has(commit.sha)) return commit;
  const isCopy = (other: Candidate) => current.has(other.sha) && originOf(other) === originOf(commit);
  const copies = commits.filter((other) => isCopy(other) && other.committed + 1000 > since);
  return copies.find(({ subject }) => subject === commit.subject) ?? copies[0] ?? commit;
}

export function claimByChoice({ time, commits, isWhole }: ResolvedChoice, claims: Claims, evidence: Evidence): void {
  const [issue] = evidence.claimants;
  const chosen = evidence.commits
    .filter(({ sha }) => commits.includes(sha) || (isWhole && issue.added.has(sha)))
    .map((commit) => latestCopyOf(commit, time, evidence));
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

/** The smallest side branch that holds the most of these commits, so that they can be followed when it is rebased. */
async function branchHolding(repository: Repository, commits: string[]): Promise<string | null> {
  const sides = repository.branches.filter((branch) => !branch.isRemote && !isBase(repository, branch));
  const holding = [];
  for (const branch of sides.sort((a, b) => b.time - a.time).slice(0, MOST_BRANCHES)) {
    const added = await addedBy(repository, branch);
    const held = added.filter((sha) => commits.includes(sha)).length;
    if (held > 0) holding.push({ name: branch.name, held, size: added.length });
  }
  return holding.sort((a, b) => b.held - a.held || a.size - b.size)[0]?.name ?? null;
}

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
