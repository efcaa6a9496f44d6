import { greatest } from "d3-array";
import { type GitCommit, originOf } from "#server/git/commits.ts";
import type { Claim, Claims } from "./claims.ts";
import type { Candidate, Evidence } from "./evidence.ts";

type Origin = Pick<GitCommit, "authored" | "author" | "subject">;

/** Whether these are one commit, before and after a rebase. */
export const isSameCommit = (one: Origin, other: Origin) =>
  one.subject === other.subject && originOf(one) === originOf(other);

/**
 * Drops the issue's commits that no longer count: older copies of rewritten ones, and those of an attempt that was
 * given up for another branch. Returns the latter.
 */
export function dropLeftBehind(claims: Claims, { claimants, graph, repository }: Evidence): Candidate[] {
  return claimants
    .filter(({ isOwn }) => isOwn)
    .flatMap((issue) => {
      const own = claims.of(issue).filter(({ sign }) => sign !== "replaced");
      const holds = (tip: string | null, { commit }: Claim) => graph.ancestors(tip).has(commit.sha);
      const inPlace = own.filter((claim) => holds(issue.place.tip, claim));
      const newest = greatest(own.toReversed(), (claim) => claim.commit.committed + Number(inPlace.includes(claim)));
      const isCopy = ({ commit }: Claim) =>
        [...inPlace, ...(newest ? [newest] : [])].some(
          ({ commit: other }) =>
            other !== commit &&
            originOf(other) === originOf(commit) &&
            (other.subject === commit.subject || other.committed !== commit.committed) &&
            !graph.ancestors(other.sha).has(commit.sha) &&
            !graph.ancestors(commit.sha).has(other.sha),
        );
      const isKept = (claim: Claim) =>
        [newest?.commit.sha ?? null, ...repository.bases.map(({ tip }) => tip)].some((tip) => holds(tip, claim));
      const elsewhere = own.filter((claim) => !inPlace.includes(claim));
      const copies = elsewhere.filter(isCopy);
      const abandoned = elsewhere.filter((claim) => !copies.includes(claim) && !isKept(claim));
      for (const claim of [...copies, ...abandoned]) claim.sign = "replaced";
      return abandoned.map(({ commit }) => commit);
    });
}
