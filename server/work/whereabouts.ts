import type { Claims } from "./claims.ts";
import { type Candidate, type Claimant, type Evidence, isRemembered } from "./evidence.ts";
import { ALIKE, likeness } from "./likeness.ts";
import { idsIn } from "./mentions.ts";
import { NOTICE } from "./periods.ts";

/** Who was at work when and where, which is all that there is to go by without a sure sign. */

export const checkoutOf = ({ place, snapshots }: Claimant) => place.checkout ?? snapshots.at(-1)?.checkout ?? null;

export const isAtWork = ({ periods }: Claimant, early: number, late = early) =>
  periods.some(({ from, to }) => late >= from && early <= to);

export const spokeWithin = ({ spoke }: Claimant, span: number, time: number) =>
  spoke.some((said) => Math.abs(said - time) <= span);

export const wasSeenAt = ({ snapshots }: Claimant, event: number) =>
  snapshots.some(({ time }) => time >= Math.floor(event) && time <= event + NOTICE);

/** The round that a commit belongs to: the last that had begun. */
export const roundOf = ({ periods }: Claimant, { late }: Candidate) =>
  Math.max(
    periods.findLastIndex(({ from }) => from <= late),
    0,
  );

/** As opposed to pulled, or merged in from another branch. */
export function wasMadeThere(commit: Candidate, issue: Claimant, { graph, reflog }: Evidence): boolean {
  const { sha, madeOn } = commit;
  const { branch, tip, isSide } = issue.place;
  // What its earlier branches got after it had moved to a new one has only been merged in.
  const hasMoved = isSide && commit.early > (reflog.beginningOf(branch)?.time ?? Infinity);
  const isItsBranch = (name: string) => name === branch || (!hasMoved && issue.branches.includes(name));
  if (madeOn.length > 0) return madeOn.some(isItsBranch) && graph.ancestors(tip).has(sha);
  if (issue.added.size > 0) return issue.added.has(sha);
  return graph.line(tip).has(sha) && !isRemembered(commit, issue.place, { graph, reflog });
}

/** The commits that change the project and that no sure sign gives to any issue, oldest first. */
export interface Unexplained {
  all: Candidate[];
  /** Those made where each issue was worked on. */
  near: Map<Claimant, Set<Candidate>>;
}

export function findUnexplained(evidence: Evidence, claims: Claims): Unexplained {
  const { commits, claimants, repository, missingStart } = evidence;
  const isInProject = ({ changes }: Candidate) => changes.some(({ path }) => path.startsWith(repository.prefix));
  const all = commits.filter(
    (one) => claims.on(one).length === 0 && idsIn(one.subject).length === 0 && isInProject(one),
  );
  const nearTo = (issue: Claimant) => {
    const made = all.filter((commit) => wasMadeThere(commit, issue, evidence));
    // Its code may well be in another repository.
    const isStranger = missingStart && issue === claimants[0];
    return new Set(isStranger ? made.filter((commit) => likeness(issue, commit) >= ALIKE) : made);
  };
  return { all, near: new Map(claimants.map((issue) => [issue, nearTo(issue)])) };
}
