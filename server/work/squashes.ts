import { greatest } from "d3-array";
import type { Folder } from "#server/git/git.ts";
import { mergeFile } from "#server/git/objects.ts";
import type { Candidate, Claimant, Evidence } from "./evidence.ts";
import { idsIn, names } from "./mentions.ts";

const pathsOf = (commits: Candidate[]) =>
  [...new Set(commits.flatMap(({ changes }) => changes.map(({ path }) => path)))].sort().join("\0");

/** Other work may change just the same files. It lacks the branch's last change if that could still be merged in. */
async function lacks(folder: Folder, commit: Candidate, { changes: [change] }: Candidate): Promise<boolean> {
  const landed = commit.changes.find(({ path }) => path === change?.path);
  if (!change || !landed) return false;
  const merged = await mergeFile(folder, { base: change.before, ours: landed.after, theirs: change.after });
  return merged !== null && merged !== landed.after;
}

/** A commit on the base that changes just the files of a branch, after that branch's last commit, is its squash. */
export async function findSquashes({ claimants, commits, graph, repository }: Evidence) {
  const isOnBase = ({ sha }: Candidate) => repository.bases.some(({ tip }) => graph.ancestors(tip).has(sha));
  const landed = commits.filter((commit) => commit.changes.length > 0 && isOnBase(commit));
  const squashes = new Map<Candidate, Claimant>();
  for (const issue of claimants) {
    const unmerged = commits.filter((one) => issue.added.has(one.sha) && one.changes.length > 0 && !isOnBase(one));
    const [paths, last] = [pathsOf(unmerged), greatest(unmerged.toReversed(), ({ authored }) => authored)];
    if (!last) continue;
    const handedIn = issue.periods[0]?.to ?? 0;
    const mayBeSquash = (commit: Candidate) =>
      commit.committed >= last.authored &&
      (commit.late >= handedIn || names(commit.subject, issue.id)) &&
      idsIn(commit.subject).every((id) => id === issue.id) &&
      pathsOf([commit]) === paths;
    for (const commit of landed.filter(mayBeSquash)) {
      if (await lacks(repository.folder, commit, last)) continue;
      squashes.set(commit, issue);
      break;
    }
  }
  return squashes;
}
