import { greatest } from "d3-array";
import { hashOf } from "#server/git/changes.ts";
import type { Snapshot } from "#server/git/snapshot.ts";
import type { Doubt } from "./claims.ts";
import { beginningOf } from "./clues.ts";
import type { Claimant, Evidence } from "./evidence.ts";
import { likenessOfPath, NAMED } from "./likeness.ts";
import { HOUR, RIGHT_AFTER } from "./periods.ts";
import { hasOwnBranch } from "./signs.ts";
import { checkoutOf, isAtWork, spokeWithin, wasSeenAt } from "./whereabouts.ts";

/** Whose an uncommitted edit is. */

type File = Snapshot["files"][number];

interface Owners {
  owners: Claimant[];
  /** All who were at work while it was made. */
  present?: Claimant[];
  doubt?: Doubt;
}

/** A worktree of its own is the issue's at all times. The project's checkout is the user's too, between its rounds. */
function byOwnBranch({ modified }: File, here: Claimant[], evidence: Evidence): Owners | undefined {
  const [first] = here;
  if (!first || here.some(({ isOwn }) => !isOwn) || !hasOwnBranch(first, evidence)) return undefined;
  const hasOwnWorktree = checkoutOf(first) !== evidence.repository.folder.path;
  const wasWatched = wasSeenAt(first, beginningOf(first)) && first.snapshots[0]?.checkout === checkoutOf(first);
  const isIts = hasOwnWorktree ? modified >= beginningOf(first) || !wasWatched : isAtWork(first, modified);
  if (!isIts) return undefined;
  return { owners: [first], doubt: hasOwnWorktree || wasWatched ? undefined : { kind: "unwatched" } };
}

function whileWaiting({ modified }: File, isItsFile: boolean, here: Claimant[]): Owners {
  const waiting = here.filter(({ periods, closed }) => (periods[0]?.to ?? Infinity) < modified && modified < closed);
  const likely = waiting.filter((issue) => (issue.isOwn && isItsFile) || spokeWithin(issue, HOUR, modified));
  const last = greatest(likely, (issue) => Number(issue.isOwn && isItsFile) * HOUR + (issue.spoke.at(-1) ?? 0));
  return { owners: last ? [last] : [], doubt: { kind: "late" } };
}

/** It has been submitted, and its agent has just written about this file again. */
function isMending(issue: Claimant, path: string, time: number): boolean {
  const submitted = issue.periods.at(-1)?.to ?? Infinity;
  const hasSpoken = issue.spoke.some((said) => said > submitted && Math.abs(said - time) <= RIGHT_AFTER);
  return time > submitted && time < issue.closed && hasSpoken && likenessOfPath(issue, path) >= NAMED;
}

function whileAtWork({ path, before, modified }: File, since: number, here: Claimant[]): Owners | undefined {
  const active = here.filter((issue) => isAtWork(issue, modified));
  if (active.length === 0) return undefined;
  const naming = here
    .filter((issue) => active.includes(issue) || isMending(issue, path, modified))
    .filter((issue) => likenessOfPath(issue, path) >= NAMED);
  const owners = naming.length > 0 ? naming : active;
  const meanwhile = since > 0 ? here.filter((issue) => isAtWork(issue, since + 1, modified)) : active;
  // A new file is made by whoever names it. An old one may have been edited by the others as well.
  const present = naming.length > 0 && !before ? naming : [...new Set([...owners, ...meanwhile])];
  const rivals = present.filter(({ isOwn }) => !isOwn).map(({ id }) => id);
  const began = Math.max(
    0,
    ...owners.flatMap(({ periods }) => periods.map(({ from }) => from).filter((from) => from <= modified)),
  );
  return {
    owners,
    present,
    doubt: rivals.length > 0 ? { kind: "contested", rivals } : since < began ? { kind: "unwatched" } : undefined,
  };
}

/** A file that is moved, copied or given a new mode keeps the time of its content. A copied project keeps no other. */
function timeOf({ before, after, modified, touched }: File, since: number, here: Claimant[]): number {
  const isContentOlder = !before || hashOf(before) === hashOf(after);
  return modified < since || (isContentOlder && here.some((issue) => isAtWork(issue, touched))) ? touched : modified;
}

/** `since` is the time of the snapshot before the edit, and `isItsFile` whether the issue has changed the file. */
export function ownersOf(seen: File, since: number, isItsFile: boolean, here: Claimant[], evidence: Evidence): Owners {
  if (!seen.path.startsWith(evidence.repository.prefix)) return { owners: [] };
  const file = { ...seen, modified: timeOf(seen, since, here) };
  return byOwnBranch(file, here, evidence) ?? whileAtWork(file, since, here) ?? whileWaiting(file, isItsFile, here);
}
