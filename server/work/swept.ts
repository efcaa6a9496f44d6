import type { Change } from "#server/git/changes.ts";
import type { Claims } from "./claims.ts";
import type { Candidate, Claimant, Evidence } from "./evidence.ts";
import { ALIKE, likenessOfPath, NAMED } from "./likeness.ts";
import { isAtWork, roundOf, wasMadeThere } from "./whereabouts.ts";

/** A commit takes whole files, and with them whatever other agents have left in the checkout. */

/** Many issues speak of the same old files, so only an agent's own word counts for those. */
const isItsFile = (issue: Claimant, { path, before }: Change) =>
  likenessOfPath(issue, path) >= (before ? NAMED : ALIKE);

/** The other issues whose edits may be among these changes of a commit, unseen by any snapshot. */
export function sweptUpBy(commit: Candidate, changes: Change[], evidence: Evidence, claims: Claims): Claimant[] {
  const { claimants, commits, graph } = evidence;

  function mayHaveLeft(other: Claimant, path: string): boolean {
    const isEarlier = (one: Candidate) => one !== commit && graph.ancestors(commit.sha).has(one.sha);
    const last = commits.findLast(
      (one) =>
        one.changes.some((change) => change.path === path) && isEarlier(one) && wasMadeThere(one, other, evidence),
    );
    const seen = other.snapshots.findLast(({ time }) => time < commit.late)?.time ?? 0;
    // It committed the file itself, and then ended that round.
    const isDone =
      last &&
      claims.on(last).some(({ issue }) => issue === other) &&
      roundOf(other, last) === roundOf(other, commit) &&
      !isAtWork(other, commit.early, commit.late);
    return !isDone && isAtWork(other, Math.max(last?.late ?? 0, seen), commit.late);
  }
  return claimants.filter(
    (other) =>
      !other.isOwn &&
      wasMadeThere(commit, other, evidence) &&
      changes.some((change) => isItsFile(other, change) && mayHaveLeft(other, change.path)),
  );
}
