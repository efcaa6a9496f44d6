import type { Change } from "#server/git/changes.ts";
import { Reflog } from "#server/git/reflog.ts";
import type { Branch, Repository } from "#server/git/repository.ts";
import type { Clues } from "./clues.ts";
import type { Records } from "./evidence.ts";
import { findWork } from "./find.ts";

/** The issue's code as it was when someone else rejected it, from git's reflog and the snapshots. Undefined if that is not known. */
export async function changesAt(time: number, repository: Repository, records: Records): Promise<Change[] | undefined> {
  const [issue, ...descendants] = records.own;
  const [{ moves }, restart] = await Promise.all([Reflog.read(repository), records.startCommitOf(issue.id)]);
  const snapshotsOf = (id: string) => records.snapshotsOf(id).filter((snapshot) => snapshot.time <= time);
  // Within the rejection's own second, only a head that was noted tells what came first.
  const heads = [restart, ...snapshotsOf(issue.id).map(({ head }) => head)];
  const then = (branch: Branch): Branch => {
    const move = moves.find(
      (one) => one.branch === branch.name && (one.time + 999 < time || (one.time <= time && heads.includes(one.sha))),
    );
    return move ? { ...branch, tip: move.sha } : branch;
  };
  const branches = new Map(repository.branches.map((branch) => [branch, then(branch)]));
  const earlier = {
    ...repository,
    branches: [...branches.values()],
    bases: repository.bases.flatMap((base) => branches.get(base) ?? []),
    current: repository.current && branches.get(repository.current),
  };
  const cut = (clues: Clues): Clues => ({ ...clues, periods: clues.periods.filter(({ from }) => from < time) });
  const own: Records["own"] = [cut(issue), ...descendants.map(cut)];
  const rivals = records.rivals.map(cut).filter(({ periods }) => periods.length > 0);
  const { commits, changes } = await findWork(
    earlier,
    { ...records, own, rivals, snapshotsOf, startCommitOf: async () => null },
    { until: time },
  );
  return changes.length === 0 || commits.some(({ committed }) => committed > time) ? undefined : changes;
}
