import { least } from "d3-array";
import { originOf } from "#server/git/commits.ts";
import { withoutRemote } from "#server/git/repository.ts";
import { type Claim, Claims } from "./claims.ts";
import { beginningOf } from "./clues.ts";
import type { Candidate, Claimant, Evidence } from "./evidence.ts";
import { idsIn, isNamedAfter, names } from "./mentions.ts";
import { DAY, LATEST_COMMIT } from "./periods.ts";
import { findSquashes } from "./squashes.ts";

/** The signs that leave little doubt of whose a commit is. */

type Sign = (commit: Candidate, issue: Claimant, evidence: Evidence) => boolean;

const namedInSubject: Sign = ({ subject }, { id }) => names(subject, id);

const TRAILER =
  /^\W*(?:also\s+)?(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?|finishe[sd]|implement(?:s|ed)?|complete[sd]?|refs?|issues?|tasks?|td|for)\b/i;

/** Another issue's commit may speak of this one, as may one from before anybody began it. */
const namedInBody: Sign = ({ subject, body, late }, issue) => {
  const lines = body.split("\n").filter((line) => names(line, issue.id));
  if (lines.some((line) => TRAILER.test(line))) return true;
  const isAnothers =
    idsIn(subject).length > 0 || body.split("\n").some((line) => TRAILER.test(line) && idsIn(line).length > 0);
  return lines.length > 0 && !isAnothers && issue.periods.length > 0 && late >= beginningOf(issue);
};

/** A log may also name the commit that caused a fault, or the one that the branch was rebased on. */
const hashInLog: Sign = (commit, issue, { logged, graph }) => {
  const isIt = (hash: string) => {
    const named = logged.get(hash);
    if (!named || originOf(named) !== originOf(commit)) return false;
    // It may have been rewritten since, and a snapshot may still hold the old one.
    const isRebased = named.subject === commit.subject && named.committed < commit.committed;
    return named.sha === commit.sha || !graph.commits.has(named.sha) || isRebased;
  };
  const isElsewhere = issue.added.size > 0 && !issue.added.has(commit.sha);
  const isAnothers = idsIn(commit.subject).length > 0;
  return (
    commit.late >= issue.created &&
    !isElsewhere &&
    !isAnothers &&
    issue.hashes.some(isIt) &&
    !wasThereAtStart(commit, issue)
  );
};

/** Some agents do the work first, and start its issue just to submit it. */
const wasThereAtStart = ({ late }: Candidate, issue: Claimant) =>
  issue.periods.some(({ from, to }, index) => index === 0 && late < from && to - from > from - late);

/** It changes only files that were approved for a closed issue, and some of them just as they were. */
const holdsApprovedCode: Sign = ({ changes }, { approved = [] }) =>
  changes.length <= approved.length &&
  changes.some(({ path, after }) => after && approved.some((file) => file.path === path && file.after === after)) &&
  changes.every(({ path }) => approved.some((file) => file.path === path));

/** No other issue was worked on there, and it is not much older than the issue. */
export function hasOwnBranch(issue: Claimant, { claimants, commits }: Evidence): boolean {
  const { branch, isSide, isNamed } = issue.place;
  if (!isSide || (!isNamed && idsIn(branch ?? "").some((id) => id !== issue.id))) return false;
  const others = claimants.filter(
    (other) => other.place.branch === branch && other !== issue && !(other.isOwn && issue.isOwn),
  );
  const isOld = ({ sha, late, madeOn }: Candidate) =>
    issue.added.has(sha) && late < issue.created - DAY && madeOn.every((name) => name === branch);
  return others.length === 0 && (isNamed || !commits.some(isOld));
}

/** Where branches are stacked, the lower one holds the commits that they share. */
function lowestOf(holders: Claimant[], { graph }: Evidence): Claimant | undefined {
  const isBelow = (one: Claimant) =>
    holders.some(
      (other) => other.place.tip !== one.place.tip && graph.ancestors(other.place.tip).has(one.place.tip ?? ""),
    );
  return least(holders.filter(isBelow), ({ added }) => added.size) ?? least(holders, beginningOf);
}

/** The issue whose branch it was made on. That branch may be shared. */
function holderOf(commit: Candidate, evidence: Evidence): Claimant | undefined {
  const { sha, madeOn } = commit;
  const { claimants, graph } = evidence;
  const holders = claimants.filter(
    ({ added, place }) =>
      added.has(sha) || (place.isSide && madeOn.includes(place.branch ?? "") && graph.line(place.tip).has(sha)),
  );
  if (madeOn.length === 0) return lowestOf(holders, evidence);
  const madeThere = holders.filter(({ place }) => madeOn.includes(place.branch ?? ""));
  // An agent may commit on one branch and carry the work over to the next.
  return lowestOf(
    madeThere.length > 0
      ? madeThere
      : holders.filter((one) => commit.late >= beginningOf(one) && madeOn.some((name) => one.branches.includes(name))),
    evidence,
  );
}

/** The issues whose deleted branch it may have come from, when the issue's own was stacked on that. */
function lostHoldersOf({ madeOn, early, late }: Candidate, issue: Claimant, { claimants, reflog }: Evidence) {
  if (madeOn.length > 0 || !reflog.beginningOf(issue.place.branch)) return [];
  return claimants.filter(
    (other) => other.place.lost && !other.isOwn && beginningOf(other) <= late && early <= other.closed + LATEST_COMMIT,
  );
}

/** What was there before the issue began, on a branch that its own was stacked on. */
function isGroundwork({ sha, late }: Candidate, issue: Claimant, { repository, graph }: Evidence): boolean {
  if (late >= beginningOf(issue)) return false;
  if (issue.place.isNamed && late < issue.created) return true;
  const bases = repository.bases.map(({ tip }) => tip);
  return repository.branches.some((other) => {
    const added = graph.beyond(other.tip, bases);
    return (
      withoutRemote(other) !== issue.place.branch &&
      !isNamedAfter(other.name, issue.id) &&
      added.has(sha) &&
      !added.has(issue.place.tip ?? "")
    );
  });
}

function claimByBranch(commit: Candidate, evidence: Evidence, alone: Set<Claimant>): Claim[] {
  const issue = holderOf(commit, evidence);
  if (!issue || !alone.has(issue) || isGroundwork(commit, issue, evidence)) return [];
  if (!issue.place.isNamed && commit.early > issue.closed + LATEST_COMMIT) return [];
  const isEarly = commit.late < beginningOf(issue);
  const rivals = lostHoldersOf(commit, issue, evidence).map(({ id }) => id);
  if (rivals.length > 0)
    return isEarly ? [] : [{ issue, commit, sign: "branch", doubt: { kind: "contested", rivals } }];
  return [{ issue, commit, sign: "branch", doubt: isEarly && !issue.place.isNamed ? { kind: "early" } : undefined }];
}

export async function claimBySigns(evidence: Evidence): Promise<Claims> {
  const { commits, claimants } = evidence;
  const claims = new Claims();
  const alone = new Set(claimants.filter((issue) => hasOwnBranch(issue, evidence)));
  const squashes = await findSquashes(evidence);
  for (const commit of commits) {
    const by = (sign: Claim["sign"], ...rules: Sign[]): Claim[] =>
      claimants
        .filter((issue) => rules.some((rule) => rule(commit, issue, evidence)))
        .map((issue) => ({ issue, commit, sign }));
    const byBranch = claimByBranch(commit, evidence, alone);
    const isMerge = commit.parents.length > 1;
    const outright = isMerge ? [] : by("named", namedInSubject);
    // On another issue's own branch, a mere mention is no claim.
    const mentions = isMerge
      ? []
      : [...by("named", namedInBody), ...by("logged", hashInLog), ...by("approved", holdsApprovedCode)];
    const named = [...outright, ...mentions.filter(({ issue }) => byBranch.every((claim) => claim.issue === issue))];
    const isAnothers = !isMerge && idsIn(commit.subject).some((id) => byBranch.every(({ issue }) => issue.id !== id));
    const squashed = squashes.get(commit);
    const found: Claim[] = squashed
      ? [{ issue: squashed, commit, sign: "replaced" }]
      : [...(isAnothers ? [] : byBranch), ...named];
    for (const claim of found) if (!claims.on(commit).some(({ issue }) => issue === claim.issue)) claims.add(claim);
  }
  return claims;
}
