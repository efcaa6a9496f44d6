import { greatest } from "d3-array";
import type { Snapshot } from "#server/git/snapshot.ts";
import type { Claims, Doubt } from "./claims.ts";
import { beginningOf } from "./clues.ts";
import type { Candidate, Claimant, Evidence } from "./evidence.ts";
import {
  ALIKE,
  createsItsFile,
  likeness,
  likenessOfMessage,
  likenessOfPath,
  NAMED,
  STRIKING,
  sharesFiles,
} from "./likeness.ts";
import { HOUR, LATEST_COMMIT, type Period, RIGHT_AFTER, SILENCE } from "./periods.ts";
import { isAtWork, roundOf, spokeWithin, type Unexplained, wasMadeThere, wasSeenAt } from "./whereabouts.ts";

/** Commits that were made after an issue was submitted. */

/** How many commits after a submission may be the late one. */
const MOST_TRIES = 8;

/** The first that looks like its work. Where issues are committed one by one, that may speak for another. */
function firstAlike(issue: Claimant, later: Candidate[], { claimants }: Evidence): Candidate | undefined {
  const score = (commit: Candidate) => likeness(issue, commit);
  const first = later.find((commit) => score(commit) >= ALIKE);
  const best =
    first &&
    greatest(
      later.filter(({ early }) => early <= first.late + RIGHT_AFTER),
      score,
    );
  if (!first || !best) return undefined;
  const isTaken = claimants.some((other) => likeness(other, first) >= score(first) + NAMED);
  return isTaken && score(best) - score(first) >= ALIKE ? best : first;
}

/** With nothing else to go by, a commit must follow straight on from the submission. */
function followsOn(commit: Candidate, issue: Claimant, { to }: Period, evidence: Evidence): boolean {
  const isBetween = (other: Candidate) => other.early > to && other.late < commit.early;
  return !evidence.commits.some(
    (other) => other.parents.length > 1 && isBetween(other) && wasMadeThere(other, issue, evidence),
  );
}

/** Other work has begun since, in a later sitting, and is the likelier reason for a commit. */
const hasMovedOn = ({ to }: Period, { late }: Candidate, { claimants }: Evidence) =>
  claimants.some(({ periods }) => periods.some(({ from }) => from > to + SILENCE && from <= late));

type Uncommitted = (issue: Claimant) => Snapshot["files"];

/** For each round that ended with nothing committed, while td-tower was not there to see what it left. */
function lateCommitsOf(
  issue: Claimant,
  evidence: Evidence,
  near: Candidate[],
  claims: Claims,
  uncommitted: Uncommitted,
) {
  const claimsIn = (round: number) => claims.of(issue).filter(({ commit }) => roundOf(issue, commit) === round);
  return issue.periods.flatMap((period, round) => {
    const { from, to, started } = period;
    if (claimsIn(round).some(({ doubt }) => !doubt) || wasSeenAt(issue, to)) return [];
    // A doubtful commit in its time may have been an earlier issue's late one.
    const isOwed = started && claimsIn(round).length === 0;
    const later = near
      .filter(({ late, early }) => late >= to && early <= to + LATEST_COMMIT)
      .slice(0, MOST_TRIES)
      .filter((commit) => (isOwed && !hasMovedOn(period, commit, evidence)) || likeness(issue, commit) >= NAMED);
    const isStillThere = uncommitted(issue).some(({ modified }) => modified >= from && modified <= to);
    const next = later.slice(0, 1).filter((commit) => !isStillThere && followsOn(commit, issue, period, evidence));
    const alike = firstAlike(issue, later, evidence);
    // Unless it is another's, the very next commit took in what was lying there, whatever comes hours later.
    const isFarOff = alike && next.some((commit) => claims.on(commit).length === 0 && alike.early > commit.late + HOUR);
    return alike && !isFarOff ? alike : next;
  });
}

const isAllIts = (issue: Claimant, commit: Candidate) =>
  likenessOfMessage(issue, commit) >= ALIKE || commit.changes.every(({ path }) => likenessOfPath(issue, path) >= ALIKE);

/** Anybody may go on with the issue's files, so only its words leave no doubt. A shared commit has its own warning. */
function doubtOfLate(issue: Claimant, commit: Candidate, isShared: boolean): Doubt | undefined {
  if (likeness(issue, commit) < ALIKE) return { kind: "timeOnly" };
  return isShared || likenessOfMessage(issue, commit) >= ALIKE ? undefined : { kind: "late" };
}

export function claimLateCommits(
  evidence: Evidence,
  { near }: Unexplained,
  claims: Claims,
  uncommitted: Uncommitted,
): void {
  const late = evidence.claimants.flatMap((issue) =>
    lateCommitsOf(issue, evidence, [...(near.get(issue) ?? [])], claims, uncommitted).map((commit) => ({
      issue,
      commit,
    })),
  );
  for (const [commit, waiting] of Map.groupBy(late, (one) => one.commit)) {
    const isAlike = ({ issue }: { issue: Claimant }) => likeness(issue, commit) >= ALIKE;
    const active = claims.on(commit);
    const alike = waiting.filter(isAlike);
    // The agent had started its next issue by then, unless that one's commit has only swept up a file.
    const isTakenOver = alike.some(({ issue }) => isAllIts(issue, commit));
    for (const claim of isTakenOver ? active.filter((one) => !isAlike(one)) : []) {
      if (claims.of(claim.issue).length > 1 || isAtWork(claim.issue, commit.late + RIGHT_AFTER)) claims.remove(claim);
    }
    for (const one of active.length > 0 && (alike.length > 0 || active.some(isAlike)) ? alike : waiting) {
      const isNew = claims.on(commit).every(({ issue }) => issue !== one.issue);
      if (isNew) claims.add({ ...one, sign: "after", doubt: doubtOfLate(one.issue, commit, alike.length > 1) });
    }
  }
}

/** Made while it waited for its review, and nothing else was in progress. */
export function claimFollowUps({ claimants }: Evidence, { all, near }: Unexplained, claims: Claims): void {
  for (const commit of all.filter((one) => claims.on(one).length === 0)) {
    const { early, late } = commit;
    const isWaiting = ({ periods, closed }: Claimant) => late >= (periods[0]?.to ?? Infinity) && early <= closed;
    const goesOn = (issue: Claimant) => claims.of(issue).some((claim) => sharesFiles(claim.commit, commit));
    const isLikely = (issue: Claimant) =>
      spokeWithin(issue, HOUR, early) || (goesOn(issue) && likeness(issue, commit) >= STRIKING);
    const lastWord = ({ spoke }: Claimant) => spoke.findLast((time) => time <= late + RIGHT_AFTER) ?? 0;
    const likely = claimants.filter((issue) => near.get(issue)?.has(commit) && isWaiting(issue) && isLikely(issue));
    const issue = greatest(likely, (one) => (likeness(one, commit) + Number(goesOn(one))) * HOUR + lastWord(one));
    if (issue) claims.add({ issue, commit, sign: "followUp", doubt: { kind: "late" } });
  }
}

/** The last resort for an issue with no code: a commit of its time, made anywhere, that looks just like it. */
export function claimByLooks(issue: Claimant, { commits }: Evidence, { all }: Unexplained, claims: Claims): void {
  const from = Math.max(issue.created - HOUR, beginningOf(issue) - LATEST_COMMIT);
  const to = (issue.periods.at(-1)?.to ?? -Infinity) + LATEST_COMMIT;
  const score = (commit: Candidate) => likeness(issue, commit);
  const mayBeIts = (commit: Candidate) => {
    const others = claims.on(commit);
    const isUnsure = all.includes(commit) || (others.length > 0 && others.every(({ doubt }) => doubt));
    if (isUnsure && others.every((claim) => likeness(claim.issue, commit) <= score(commit))) return true;
    // Another issue's commit may have swept up what this one left lying.
    return (
      commit.late >= beginningOf(issue) &&
      createsItsFile(issue, commit) &&
      !others.some((claim) => claim.issue === issue)
    );
  };
  const commit = greatest(
    commits.filter((one) => one.late >= from && one.early <= to && mayBeIts(one)),
    score,
  );
  if (commit && score(commit) >= STRIKING) claims.add({ issue, commit, sign: "alike", doubt: { kind: "looks" } });
}
