import { greatest } from "d3-array";
import type { Snapshot } from "#server/git/snapshot.ts";
import type { Claim, Claims, Doubt } from "./claims.ts";
import { beginningOf } from "./clues.ts";
import type { Candidate, Claimant, Evidence } from "./evidence.ts";
import { ALIKE, likeness, STRIKING } from "./likeness.ts";
import { idsIn } from "./mentions.ts";
import { HOUR, LATEST_COMMIT, NOTICE } from "./periods.ts";

/** The signs for commits that no sure one explains: when and where they were made, and what they look like. */

/** An issue on which nothing is said for longer than this is left lying, whatever its status. */
const SILENCE = 6 * HOUR;
const RIGHT_AFTER = HOUR / 6;
/** How many commits after a submission may be the late one. */
const MOST_TRIES = 8;

export const isAtWork = ({ periods }: Claimant, early: number, late = early) =>
  periods.some(({ from, to }) => late >= from && early <= to);

export const spokeWithin = ({ spoke }: Claimant, span: number, time: number) =>
  spoke.some((said) => Math.abs(said - time) <= span);

export const wasSeenAt = ({ snapshots }: Claimant, event: number) =>
  snapshots.some(({ time }) => time >= event && time <= event + NOTICE);

/** As opposed to pulled, or merged in from another branch. */
export function wasMadeThere(
  { sha, madeOn, authored }: Candidate,
  issue: Claimant,
  { graph, reflog }: Evidence,
): boolean {
  const { branch, tip, lost } = issue.place;
  if (madeOn.length > 0)
    return madeOn.some((name) => name === branch || issue.branches.includes(name)) && graph.ancestors(tip).has(sha);
  if (issue.added.size > 0) return issue.added.has(sha);
  return graph.line(tip).has(sha) && (!!lost || authored <= (reflog.since.get(branch ?? "") ?? Infinity));
}

const contested = (issue: Claimant, others: Claimant[]): Doubt | undefined => {
  const rivals = others.filter((other) => other !== issue && !(other.isOwn && issue.isOwn)).map(({ id }) => id);
  return rivals.length > 0 ? { kind: "contested", rivals } : undefined;
};

export class Guesses {
  /** The commits that change the project, and that no sure sign gives to any issue. */
  private readonly open: Candidate[];
  private readonly sure: Claim[];

  constructor(
    private readonly evidence: Evidence,
    private readonly claims: Claims,
  ) {
    const isInProject = ({ changes }: Candidate) =>
      changes.some(({ path }) => path.startsWith(evidence.repository.prefix));
    this.sure = claims.all();
    this.open = evidence.commits.filter(
      (commit) => claims.on(commit).length === 0 && idsIn(commit.subject).length === 0 && isInProject(commit),
    );
  }

  private madeFor(issue: Claimant): Candidate[] {
    const made = this.open.filter((commit) => wasMadeThere(commit, issue, this.evidence));
    // The code may well be in another repository.
    const isStranger = issue === this.evidence.claimants[0] && this.evidence.missingStart;
    return isStranger ? made.filter((commit) => likeness(issue, commit) >= ALIKE) : made;
  }

  /** Whether it names its commits in this round, so that one without a name is less likely its own. */
  private isAccountedFor(issue: Claimant, { early, late }: Candidate): boolean {
    const index = issue.periods.findIndex(({ from, to }) => late >= from && early <= to);
    return this.sure.some((claim) => claim.issue === issue && roundOf(issue, claim.commit) === index);
  }

  /** Made while it was in progress. Of several issues, it goes to those that it looks most like. */
  duringTheWork(): void {
    const made = new Map(this.evidence.claimants.map((issue) => [issue, new Set(this.madeFor(issue))]));
    for (const [index, commit] of this.open.entries()) {
      const { early, late } = commit;
      const isActive = (issue: Claimant) => {
        const isSure = issue.periods.some(({ started }) => started) && spokeWithin(issue, SILENCE, early);
        return (
          made.get(issue)?.has(commit) && isAtWork(issue, early, late) && (isSure || likeness(issue, commit) >= ALIKE)
        );
      };
      const active = this.evidence.claimants.filter(isActive);
      const next = Math.min(this.open[index + 1]?.early ?? Infinity, late + RIGHT_AFTER);
      const score = (issue: Claimant) => {
        const isHandedInNext = issue.periods.some(({ to }) => to >= early && to <= next);
        return (likeness(issue, commit) + (isHandedInNext ? 1.5 : 0)) / (this.isAccountedFor(issue, commit) ? 2 : 1);
      };
      const best = Math.max(...active.map(score));
      for (const issue of active.filter((one) => best < ALIKE || score(one) >= best * 0.75)) {
        const mayBe = active.filter((other) => likeness(issue, commit) - likeness(other, commit) < STRIKING);
        const isOdd =
          likeness(issue, commit) < ALIKE &&
          (this.isAccountedFor(issue, commit) || this.hasOtherAuthors(issue, commit, made.get(issue)));
        this.claims.add({
          issue,
          commit,
          sign: "during",
          doubt: contested(issue, mayBe) ?? (isOdd ? { kind: "timeOnly" } : undefined),
        });
      }
    }
  }

  private hasOtherAuthors(issue: Claimant, { author }: Candidate, made = new Set<Candidate>()): boolean {
    return [...made].some((other) => other.author !== author && isAtWork(issue, other.early, other.late));
  }

  /** Submitted with nothing committed, while td-tower was not there to see what it left. */
  firstAfterSubmission(uncommittedOf: (issue: Claimant) => Snapshot["files"]): void {
    const pending = this.evidence.claimants.flatMap((issue) => {
      const rounds = new Set(this.claims.of(issue).map(({ commit }) => roundOf(issue, commit)));
      const made = this.madeFor(issue);
      return issue.periods.flatMap((period, index) => {
        if (rounds.has(index) || wasSeenAt(issue, period.to)) return [];
        const isStillThere = uncommittedOf(issue).some(
          ({ modified }) => modified >= period.from && modified <= period.to,
        );
        const later = made
          .filter(({ late, early }) => late >= period.to && early <= period.to + LATEST_COMMIT)
          .slice(0, MOST_TRIES);
        const commit = lateCommitOf(issue, later);
        return commit && ((period.started && !isStillThere) || likeness(issue, commit) >= ALIKE)
          ? { issue, commit }
          : [];
      });
    });
    const earlier = new Map(pending.map(({ commit }) => [commit, this.claims.on(commit)]));
    for (const { issue, commit } of pending) {
      const active = earlier.get(commit) ?? [];
      const others = [...active, ...pending.filter((other) => other.commit === commit)].map((other) => other.issue);
      const isAlike = likeness(issue, commit) >= ALIKE;
      if (active.some((claim) => claim.issue === issue)) continue;
      if (!isAlike && others.some((other) => likeness(other, commit) >= ALIKE)) continue;
      for (const claim of active) {
        const hasOwnLater = this.claims.of(claim.issue).length > 1 || isAtWork(claim.issue, commit.late + RIGHT_AFTER);
        if (isAlike && hasOwnLater && likeness(claim.issue, commit) < ALIKE) this.claims.remove(claim);
      }
      this.claims.add({ issue, commit, sign: "after", doubt: isAlike ? undefined : { kind: "timeOnly" } });
    }
  }

  /** Made while it was in review and nothing else was in progress. */
  followUps(): void {
    const made = new Map(this.evidence.claimants.map((issue) => [issue, new Set(this.madeFor(issue))]));
    for (const commit of this.open.filter((one) => this.claims.on(one).length === 0)) {
      const waiting = this.evidence.claimants.filter(
        (issue) =>
          made.get(issue)?.has(commit) &&
          commit.late >= (issue.periods[0]?.to ?? Infinity) &&
          commit.early <= issue.closed,
      );
      const touchesItsFiles = (issue: Claimant) =>
        this.claims
          .of(issue)
          .some((claim) =>
            claim.commit.changes.some(({ path }) => commit.changes.some((change) => change.path === path)),
          );
      const likely = waiting.filter(
        (issue) =>
          spokeWithin(issue, HOUR, commit.early) || (touchesItsFiles(issue) && likeness(issue, commit) >= STRIKING),
      );
      const lastWord = ({ spoke }: Claimant) => spoke.findLast((time) => time <= commit.late + RIGHT_AFTER) ?? 0;
      const issue = greatest(
        likely,
        (one) => (likeness(one, commit) + Number(touchesItsFiles(one))) * HOUR + lastWord(one),
      );
      if (issue) this.claims.add({ issue, commit, sign: "followUp", doubt: { kind: "late" } });
    }
  }

  /** The last resort for an issue with no code: a commit of its time, made anywhere, that looks just like it. */
  byLooksAlone(issue: Claimant): void {
    const from = Math.max(issue.created - HOUR, beginningOf(issue) - LATEST_COMMIT);
    const to = (issue.periods.at(-1)?.to ?? -Infinity) + LATEST_COMMIT;
    const score = (commit: Candidate) => likeness(issue, commit);
    const isBest = (commit: Candidate) =>
      this.claims.on(commit).every((claim) => likeness(claim.issue, commit) <= score(commit));
    const commit = greatest(
      this.open.filter((one) => one.late >= from && one.early <= to && isBest(one)),
      score,
    );
    if (commit && score(commit) >= STRIKING)
      this.claims.add({ issue, commit, sign: "alike", doubt: { kind: "looks" } });
  }
}

/** The round that a commit belongs to: the last that had begun. */
const roundOf = ({ periods }: Claimant, { late }: Candidate) =>
  Math.max(
    0,
    periods.findLastIndex(({ from }) => from <= late),
  );

/** The first that looks like its work, unless one soon after looks far more so; failing that, the very first. */
function lateCommitOf(issue: Claimant, later: Candidate[]): Candidate | undefined {
  const score = (commit: Candidate) => likeness(issue, commit);
  const first = later.find((commit) => score(commit) >= ALIKE);
  if (!first) return later[0];
  const best =
    greatest(
      later.filter(({ early }) => early <= first.late + RIGHT_AFTER),
      score,
    ) ?? first;
  return score(best) - score(first) >= ALIKE ? best : first;
}
