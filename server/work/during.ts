import type { Claim, Claims, Doubt } from "./claims.ts";
import { beginningOf } from "./clues.ts";
import type { Candidate, Claimant, Evidence } from "./evidence.ts";
import { ALIKE, createsItsFile, likeness, NAMED, STRIKING, sharesFiles } from "./likeness.ts";
import { RIGHT_AFTER, SILENCE } from "./periods.ts";
import { isAtWork, roundOf, spokeWithin, type Unexplained } from "./whereabouts.ts";

/** Commits that were made while an issue was in progress, where it was worked on. */

/** An agent with several issues in progress commits one and submits it. */
const SUBMITTED_NEXT = 1.5;
/** Of the best likeness, how much another issue needs to share the commit. */
const CLOSE_SECOND = 0.75;

/** Some agents do the work first, and start its issue afterwards. */
const isJustBefore = (issue: Claimant, { late }: Candidate) =>
  late >= Math.max(issue.created, beginningOf(issue) - RIGHT_AFTER) && late < beginningOf(issue);

function isActive(issue: Claimant, commit: Candidate): boolean {
  if (!isAtWork(issue, commit.early, commit.late)) return isJustBefore(issue, commit) && createsItsFile(issue, commit);
  const isAlive = issue.periods.some(({ started }) => started) && spokeWithin(issue, SILENCE, commit.early);
  return isAlive || likeness(issue, commit) >= NAMED;
}

/** An agent that names its commits has seldom made one without a name, unless that goes on with the same files. */
function isUnlikeItsNamedOnes(issue: Claimant, commit: Candidate, sure: Claim[]): boolean {
  const named = sure.filter(
    (claim) => claim.issue === issue && roundOf(issue, claim.commit) === roundOf(issue, commit),
  );
  return (
    named.length > 0 && likeness(issue, commit) < NAMED && !named.some((claim) => sharesFiles(claim.commit, commit))
  );
}

/** People commit too. One that looks nothing like the issue stands out among others that do, or by its author. */
function standsOut(issue: Claimant, commit: Candidate, others: Candidate[]): boolean {
  if (likeness(issue, commit) >= ALIKE) return false;
  const striking = others.filter((other) => likeness(issue, other) >= STRIKING);
  const isApart = striking.length > 0 && !striking.some((other) => sharesFiles(other, commit));
  return isApart || others.some(({ author }) => author !== commit.author);
}

export function claimDuringTheWork({ claimants }: Evidence, { all, near }: Unexplained, claims: Claims): void {
  const sure = claims.all();
  const made = new Map(
    claimants.map((issue) => [issue, [...(near.get(issue) ?? [])].filter((one) => isActive(issue, one))]),
  );
  for (const [index, commit] of all.entries()) {
    const active = claimants.filter((issue) => made.get(issue)?.includes(commit));
    const next = Math.min(all[index + 1]?.early ?? Infinity, commit.late + RIGHT_AFTER);
    const score = (issue: Claimant) =>
      likeness(issue, commit) + (issue.periods.some(({ to }) => to >= commit.early && to <= next) ? SUBMITTED_NEXT : 0);
    const usual = active.filter((issue) => !isUnlikeItsNamedOnes(issue, commit, sure));
    // The only issue at work gets it all the same, with a warning.
    const likely = active.length === 1 ? active : usual;
    const best = Math.max(...likely.map(score));

    const doubtOf = (issue: Claimant): Doubt | undefined => {
      const mayBe = active.filter((other) => other !== issue && !(other.isOwn && issue.isOwn));
      const rivals = mayBe.filter((other) => likeness(issue, commit) - likeness(other, commit) < STRIKING);
      if (rivals.length > 0) return { kind: "contested", rivals: rivals.map(({ id }) => id) };
      if (isJustBefore(issue, commit)) return { kind: "early" };
      // Without its branch, git no longer tells its commits from those that were pulled.
      const needsLooks = issue.place.lost || sure.some((claim) => claim.issue === issue);
      const isUnlikely = needsLooks && likeness(issue, commit) < ALIKE;
      return isUnlikely || standsOut(issue, commit, made.get(issue) ?? []) ? { kind: "timeOnly" } : undefined;
    };
    for (const issue of likely.filter(
      (one) => best < ALIKE || score(one) >= best * CLOSE_SECOND || createsItsFile(one, commit),
    )) {
      claims.add({ issue, commit, sign: "during", doubt: doubtOf(issue) });
    }
  }
}
