import { greatest } from "d3-array";
import type { Change } from "#server/git/changes.ts";
import { moveOnto } from "#server/git/objects.ts";
import type { Snapshot } from "#server/git/snapshot.ts";
import type { NotedSnapshot } from "#server/state/work-notes.ts";
import type { Claims, Doubt } from "./claims.ts";
import { beginningOf } from "./clues.ts";
import type { Candidate, Claimant, Evidence } from "./evidence.ts";
import { likenessOfPath } from "./likeness.ts";
import { HOUR } from "./periods.ts";
import { hasOwnBranch } from "./signs.ts";
import { isAtWork, spokeWithin, wasMadeThere, wasSeenAt } from "./whereabouts.ts";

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
  doubts: Doubt[];
}

export interface Followed {
  /** For each commit that took in uncommitted files: the issue's part of it, and who else's it holds. */
  carried: Map<Candidate, { own: Change[]; others: string[]; isExact: boolean }>;
  uncommitted: Change[];
  leftOut: Change[];
  doubts: Array<Doubt & { path: string }>;
}

type File = Snapshot["files"][number];

export const checkoutOf = ({ place, snapshots }: Claimant) => place.checkout ?? snapshots.at(-1)?.checkout ?? null;

/** Whose an edit is. `since` is the time of the snapshot before it, and `isItsFile` whether the issue has changed the file. */
function ownersOf(
  { path, modified }: File,
  since: number,
  isItsFile: boolean,
  here: Claimant[],
  evidence: Evidence,
): { owners: Claimant[]; doubt?: Doubt } {
  const [first] = here;
  if (!path.startsWith(evidence.repository.prefix)) return { owners: [] };
  const isAlone = first && here.every(({ isOwn }) => isOwn) && hasOwnBranch(first, evidence);
  const hasOwnWorktree = isAlone && first.place.checkout !== evidence.repository.folder.path;
  const wasWatched =
    first && wasSeenAt(first, beginningOf(first)) && first.snapshots[0]?.checkout === checkoutOf(first);
  if (isAlone && (modified >= beginningOf(first) || (hasOwnWorktree && !wasWatched))) {
    return { owners: [first], doubt: hasOwnWorktree || wasWatched ? undefined : { kind: "unwatched" } };
  }

  const active = here.filter((issue) => isAtWork(issue, modified));
  const waiting = here.filter(({ periods, closed }) => (periods[0]?.to ?? Infinity) < modified && modified < closed);
  if (active.length === 0) {
    const likely = waiting.filter((issue) => (issue.isOwn && isItsFile) || spokeWithin(issue, HOUR, modified));
    const last = greatest(likely, (issue) => Number(issue.isOwn && isItsFile) * HOUR + (issue.spoke.at(-1) ?? 0));
    return { owners: last ? [last] : [], doubt: { kind: "late" } };
  }
  const naming = active.filter((issue) => likenessOfPath(issue, path) >= 2);
  const owners = naming.length > 0 ? naming : active;
  const meanwhile = here.filter((issue) => !issue.isOwn && since > 0 && isAtWork(issue, since + 1, modified));
  const rivals = [...new Set([...owners, ...(naming.length > 0 ? [] : meanwhile)])]
    .filter(({ isOwn }) => !isOwn)
    .map(({ id }) => id);
  const began = Math.max(
    ...owners.flatMap(({ periods }) => periods.map(({ from }) => from).filter((from) => from <= modified)),
  );
  return {
    owners,
    doubt: rivals.length > 0 ? { kind: "contested", rivals } : since < began ? { kind: "unwatched" } : undefined,
  };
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
    let commits = this.evidence.commits.filter(({ changes }) => changes.length > 0);
    for (const snapshot of [
      ...snapshots.sort((a, b) => a.time - b.time),
      ...(now ? [{ ...now, time: Infinity }] : []),
    ]) {
      const isBefore = ({ sha, late, early }: Candidate) =>
        late < snapshot.time || (early <= snapshot.time && this.evidence.graph.ancestors(snapshot.head).has(sha));
      for (const commit of commits.filter(isBefore)) await this.commit(commit);
      commits = commits.filter((commit) => !isBefore(commit));
      await this.see(snapshot);
    }
    for (const commit of commits) await this.commit(commit);
    const files = [...this.pending.values()];
    return {
      carried: this.carried,
      uncommitted: files.flatMap((file) => (file.others.length > 0 ? file.own : toChange(file))),
      leftOut: files.filter(({ own }) => own.length === 0).map(toChange),
      doubts: [...this.doubts, ...files.flatMap(({ path, doubts }) => doubts.map((doubt) => ({ ...doubt, path })))],
    };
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
      const { own = [], others = [], doubts = [] } = this.pending.get(path) ?? {};
      const next = { path, before, after, own: [...own], others: [...others], doubts: [...doubts] };
      const edit = { path, before: await this.workingFile(file), after };
      if (edit.before !== after) {
        const { owners, doubt } = ownersOf(
          file,
          this.lastSeen,
          own.length > 0 || this.committed.has(path),
          this.here,
          this.evidence,
        );
        const isOwn = owners.some((issue) => issue.isOwn);
        if (isOwn) next.own.push(edit);
        else next.others.push(owners[0]?.id ?? "");
        if (isOwn && doubt) next.doubts.push(doubt);
      }
      // The user has said whose it is.
      if (chosen && !chosen.includes(path)) Object.assign(next, { own: [], others: [""] });
      else if (chosen && next.own.length === 0) Object.assign(next, { own: [{ path, before, after }], others: [] });
      pending.set(path, chosen ? { ...next, doubts: [] } : next);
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
      if (file?.others.length === 0 && takesRest === hasRest) part.own.push(change);
      else part.own.push(...(file?.own ?? []), ...(takesRest ? [rest] : []));
      if (takesRest) part.isExact = false;
      if (isTouchUp) this.doubts.push({ kind: "late", path: change.path });
      if (!file) continue;
      part.others.push(...file.others);
      this.doubts.push(...file.doubts.map((doubt) => ({ ...doubt, path: file.path })));
      this.pending.delete(change.path);
    }
    this.carried.set(commit, part);
  }
}
