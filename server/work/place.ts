import { basename } from "node:path";
import { greatest } from "d3-array";
import type { GitCommit, Graph } from "#server/git/commits.ts";
import type { Reflog } from "#server/git/reflog.ts";
import { type Branch, type Repository, withoutRemote } from "#server/git/repository.ts";
import type { Clues } from "./clues.ts";
import { isNamedAfter, names } from "./mentions.ts";

/** Where an issue was worked on. */
export interface Place {
  /** Null before the repository's first commit, and for a merged branch whose name is not known. */
  branch: string | null;
  tip: string | null;
  checkout: string | null;
  /** Whether work on it is still to be merged, or was. */
  isSide: boolean;
  isNamed: boolean;
  /** Where the base stood before it was fast-forwarded to this branch. */
  formerBase?: string;
  /** The agent's branch, if that is gone without a trace and this one stands in. */
  lost?: string;
}

export const isBase = ({ bases }: Repository, branch: Branch) => bases.includes(branch);

export function toPlace(repository: Repository, branch: Branch | undefined, isNamed = false): Place {
  const { name = null, tip = null, checkout = null } = branch ?? {};
  return { branch: name, tip, checkout, isSide: !!branch && !isBase(repository, branch), isNamed };
}

export function findBranch({ branches }: Repository, name: string): Branch | undefined {
  return branches.find((branch) => branch.name === name) ?? branches.find((branch) => withoutRemote(branch) === name);
}

/** An agent that starts over leaves an older one behind. */
const newest = (branches: Branch[]) =>
  greatest(branches, ({ time, isRemote, checkout }) => (isRemote ? 0 : 1e14) + time + (checkout ? 1 : 0));

function namedAfter(repository: Repository, id: string): Branch | undefined {
  const isNamed = ({ name, checkout }: Branch) => isNamedAfter(name, id) || isNamedAfter(basename(checkout ?? ""), id);
  return newest(repository.branches.filter((branch) => !isBase(repository, branch) && isNamed(branch)));
}

/** From the branches' names alone. Undefined if the agent's branch is gone. */
export function placeByName(repository: Repository, { id, branches }: Clues): Place | undefined {
  const { current, bases } = repository;
  const named = namedAfter(repository, id);
  const latest = branches[0] === undefined ? (current ?? bases[0]) : findBranch(repository, branches[0]);
  const startedOver = named && latest && branches.includes(named.name) && !isBase(repository, latest);
  if (named && !(startedOver && latest.time > named.time)) return toPlace(repository, named, true);
  // An agent often goes back to the base to submit.
  const side = branches.flatMap((name) => findBranch(repository, name) ?? []).find((one) => !isBase(repository, one));
  const branch = latest && isBase(repository, latest) && side && side.time >= latest.time ? side : latest;
  return branch && toPlace(repository, branch);
}

interface Traces {
  graph: Graph;
  reflog: Reflog;
  /** The commits whose messages name the issue or a branch that is gone, newest first. */
  mentions: GitCommit[];
  /** The head of its checkout when td-tower last looked. */
  lastHead?: string | null;
}

/** As git, GitHub and GitLab word it. */
const MERGED_BRANCH = /^Merge (?:pull request #\d+ from [^/\s]+\/(\S+)|(?:remote-tracking )?branch '([^']+)')/;

function mergedBranch({ id, branches }: Clues, repository: Repository, { mentions, graph }: Traces): Place | undefined {
  for (const { sha, subject, parents } of mentions) {
    const [, pulled, merged] = MERGED_BRANCH.exec(subject) ?? [];
    const [branch = null, tip] = [pulled ?? merged, parents[1]];
    const isIntoBase = repository.bases.some((base) => graph.line(base.tip).has(sha));
    if (!tip || (branch ? findBranch(repository, branch) : !isIntoBase)) continue;
    const isNamed = isNamedAfter(branch ?? subject, id);
    if (isNamed || branches.includes(branch ?? "")) return { branch, tip, checkout: null, isSide: true, isNamed };
  }
  return undefined;
}

/** A fast-forward leaves no commit, only a line in the base's reflog. */
function forwardedBranch(
  { id, branches }: Clues,
  repository: Repository,
  { reflog: { moves }, graph }: Traces,
): Place | undefined {
  const isIts = (name: string) => !findBranch(repository, name) && (isNamedAfter(name, id) || branches.includes(name));
  const index = moves.findIndex(({ forwardedTo, sha }) => forwardedTo && graph.commits.has(sha) && isIts(forwardedTo));
  const { forwardedTo: branch, sha: tip, branch: base } = moves[index] ?? {};
  const formerBase = moves.find((move, at) => at > index && move.branch === base)?.sha;
  if (!branch || !tip || !formerBase) return undefined;
  return { branch, tip, checkout: null, isSide: true, isNamed: isNamedAfter(branch, id), formerBase };
}

/** td ran on the base, and the work is on a branch that only its commits give away. */
function branchOfNamedCommit({ id }: Clues, repository: Repository, { graph, mentions }: Traces): Place | undefined {
  const commit = mentions.find(({ subject, parents }) => parents.length < 2 && names(subject, id));
  const bases = repository.bases.map(({ tip }) => tip);
  if (!commit || bases.some((tip) => graph.line(tip).has(commit.sha))) return undefined;
  const holding = repository.branches
    .map((branch) => ({ branch, added: graph.beyond(branch.tip, bases) }))
    .filter(({ branch, added }) => !isBase(repository, branch) && added.has(commit.sha));
  // Other work may be stacked on it.
  const lowest = greatest(holding, ({ branch, added }) => -added.size - (branch.isRemote ? 0.5 : 0));
  return lowest && toPlace(repository, lowest.branch);
}

function deletedBranch({ branches }: Clues, repository: Repository, { graph, lastHead }: Traces): Place | undefined {
  if (!lastHead || !graph.commits.has(lastHead) || repository.bases.some(({ tip }) => graph.line(tip).has(lastHead)))
    return undefined;
  return { branch: branches[0] ?? null, tip: lastHead, checkout: null, isSide: true, isNamed: false };
}

export function findPlace(clues: Clues, repository: Repository, traces: Traces): Place {
  const byName = placeByName(repository, clues);
  if (byName?.isSide) return byName;
  return (
    mergedBranch(clues, repository, traces) ??
    forwardedBranch(clues, repository, traces) ??
    branchOfNamedCommit(clues, repository, traces) ??
    byName ??
    deletedBranch(clues, repository, traces) ?? {
      ...toPlace(repository, repository.bases[0] ?? repository.current),
      lost: clues.branches[0],
    }
  );
}
