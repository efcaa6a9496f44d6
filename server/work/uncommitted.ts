import { addUp, type Change } from "#server/git/changes.ts";
import { moveOnto } from "#server/git/objects.ts";
import type { Snapshot } from "#server/git/snapshot.ts";
import type { NotedSnapshot } from "#server/state/work-notes.ts";
import type { Claims, Doubt } from "./claims.ts";
import type { Candidate, Claimant, Evidence } from "./evidence.ts";
import { isSameCommit } from "./left-behind.ts";
import { ownersOf } from "./owners.ts";
import { checkoutOf, wasMadeThere } from "./whereabouts.ts";

/**
 * Follows the uncommitted files of one checkout through its snapshots and commits. What changed between two of these
 * goes to whoever was at work, and stays theirs when it is committed.
 */

/** An uncommitted file, from the head to how it was last seen. */
interface Pending extends Change {
  /** The edits that are the issue's. */
  own: Change[];
  /** Who else's it holds: issues' ids, or an empty one for what was just lying there. */
  others: string[];
  /** Their edits. */
  foreign: Change[];
  doubts: Doubt[];
  /** Those who were given an edit that the issue may have had a hand in. */
  disputed: string[];
}

export interface Followed {
  /** For each commit that took in uncommitted files: the issue's part of it, and who else's it holds. */
  carried: Map<Candidate, { own: Change[]; others: string[]; isExact: boolean }>;
  uncommitted: Change[];
  leftOut: Change[];
  doubts: Array<Doubt & { path: string }>;
}

const toChange = ({ path, before, after }: Change): Change => ({ path, before, after });

export const allOf = (now?: Snapshot): Followed => ({
  carried: new Map(),
  uncommitted: now?.files.map(toChange) ?? [],
  leftOut: [],
  doubts: [],
});

export class Checkout {
  private pending = new Map<string, Pending>();
  private readonly committed = new Set<string>();
  private readonly carried: Followed["carried"] = new Map();
  private readonly doubts: Followed["doubts"] = [];
  private readonly here: Claimant[];
  private lastSeen = 0;

  constructor(
    private readonly path: string,
    private readonly evidence: Evidence,
    private readonly claims: Claims,
  ) {
    this.here = evidence.claimants.filter((issue) => checkoutOf(issue) === path);
  }

  /** `now` is what is uncommitted at the end. */
  async follow(now: Snapshot | undefined): Promise<Followed> {
    const snapshots = this.evidence.claimants
      .flatMap(({ snapshots }) => snapshots)
      .filter(({ checkout }) => checkout === this.path);
    let commits = this.evidence.commits.filter((commit) => commit.changes.length > 0 && !this.isRewritten(commit));
    for (const snapshot of [
      ...snapshots.sort((a, b) => a.time - b.time),
      ...(now ? [{ ...now, time: Infinity }] : []),
    ]) {
      const isBefore = (commit: Candidate) =>
        commit.late < snapshot.time || (commit.early <= snapshot.time && this.holds(snapshot.head, commit));
      for (const commit of commits.filter(isBefore)) await this.commit(commit);
      commits = commits.filter((commit) => !isBefore(commit));
      await this.see(snapshot);
    }
    for (const commit of commits) await this.commit(commit);
    const files = [...this.pending.values()];
    return {
      carried: this.carried,
      uncommitted: files.flatMap((file) => (file.others.length > 0 ? file.own : toChange(file))),
      leftOut: addUp(files.flatMap((file) => (file.own.length === 0 ? toChange(file) : file.foreign))),
      doubts: [...this.doubts, ...files.flatMap(({ path, doubts }) => doubts.map((doubt) => ({ ...doubt, path })))],
    };
  }

  /** Of a rebased commit, the copy that is on the branch now stands for the older ones. */
  private isRewritten(commit: Candidate): boolean {
    const { graph, commits } = this.evidence;
    const isInPlace = ({ sha }: Candidate) =>
      this.here.some(({ isOwn, place }) => isOwn && graph.ancestors(place.tip).has(sha));
    return !isInPlace(commit) && commits.some((other) => isSameCommit(other, commit) && isInPlace(other));
  }

  /** The head may be the commit as it was before a rebase. */
  private holds(head: string | null, commit: Candidate): boolean {
    const { graph, reflog } = this.evidence;
    return (
      graph.ancestors(head).has(commit.sha) ||
      reflog.moves.some((move) => move.sha === head && isSameCommit(move, commit))
    );
  }

  /** The file as it was last seen, on the head that `change` starts from. */
  private async workingFile(change: Change): Promise<string> {
    const earlier = this.pending.get(change.path);
    return earlier ? moveOnto(this.evidence.repository.folder, earlier, change.before) : change.before;
  }

  private async see({ files, time, chosen }: NotedSnapshot): Promise<void> {
    const pending = new Map<string, Pending>();
    for (const file of files) {
      const { path, before, after } = file;
      const { own = [], others = [], foreign = [], doubts = [], disputed = [] } = this.pending.get(path) ?? {};
      const next = {
        path,
        before,
        after,
        own: [...own],
        others: [...others],
        foreign: [...foreign],
        doubts: [...doubts],
        disputed,
      };
      const edit = { path, before: await this.workingFile(file), after };
      if (edit.before !== after) {
        const {
          owners,
          present = [],
          doubt,
        } = ownersOf(file, this.lastSeen, own.length > 0 || this.committed.has(path), this.here, this.evidence);
        const isOwn = owners.some((issue) => issue.isOwn);
        (isOwn ? next.own : next.foreign).push(edit);
        if (!isOwn) next.others.push(owners[0]?.id ?? "");
        if (isOwn && doubt) next.doubts.push(doubt);
        if (!isOwn && present.some((issue) => issue.isOwn))
          next.disputed = [...disputed, ...owners.map(({ id }) => id)];
      }
      // The user has said whose it is.
      if (chosen && !chosen.includes(path)) Object.assign(next, { own: [], others: [""] });
      else if (chosen && next.own.length === 0) Object.assign(next, { own: [toChange(file)], others: [], foreign: [] });
      pending.set(path, chosen ? { ...next, doubts: [], disputed: [] } : next);
    }
    [this.pending, this.lastSeen] = [pending, time];
  }

  private async commit(commit: Candidate): Promise<void> {
    const claims = this.claims.on(commit);
    const isOwn = claims.some(({ issue }) => issue.isOwn);
    if (isOwn) for (const { path } of commit.changes) this.committed.add(path);
    const isHere = this.here.some((issue) => wasMadeThere(commit, issue, this.evidence));
    // A checkout can change its branch with the files in hand.
    const takesIn = ({ path, after }: Change) =>
      this.pending.has(path) && (isHere || this.pending.get(path)?.after === after);
    if (!commit.changes.some(takesIn)) return;
    const part = { own: [] as Change[], others: [] as string[], isExact: true };
    for (const change of commit.changes) {
      const file = takesIn(change) ? this.pending.get(change.path) : undefined;
      const rest = { ...change, before: file ? await this.workingFile(change) : change.before };
      const hasRest = rest.before !== rest.after;
      // Its file was touched up before it was committed, and nobody else lays claim to that.
      const isTouchUp = hasRest && claims.length === 0 && !!file?.own.length;
      const takesRest = hasRest && (isOwn || isTouchUp);
      // That the issue commits the file speaks for its hand in it.
      const rivals = isOwn ? (file?.disputed ?? []) : [];
      if (rivals.length > 0) this.doubts.push({ kind: "contested", rivals, path: change.path });
      if (rivals.length > 0 || (file?.others.length === 0 && takesRest === hasRest)) part.own.push(change);
      else part.own.push(...(file?.own ?? []), ...(takesRest ? [rest] : []));
      if (takesRest) part.isExact = false;
      if (isTouchUp) this.doubts.push({ kind: "late", path: change.path });
      if (!file) continue;
      part.others.push(...file.others);
      this.doubts.push(...file.doubts.map((doubt) => ({ ...doubt, path: file.path })));
      this.pending.delete(change.path);
    }
    // An issue does not put its name to a commit with nothing of its own: it has gone on after its submission.
    const isSigned = claims.some(({ issue, sign }) => issue.isOwn && (sign === "named" || sign === "logged"));
    if (!isSigned || part.own.length > 0) this.carried.set(commit, part);
    else this.doubts.push(...commit.changes.map(({ path }) => ({ kind: "late" as const, path })));
  }
}
