import { existsSync } from "node:fs";
import { takeSnapshot } from "#server/git/snapshot.ts";
import type { Clues } from "#server/work/clues.ts";
import type { Records } from "#server/work/evidence.ts";
import { hashesIn, pathsIn, wordsIn } from "#server/work/mentions.ts";
import type { History } from "./history.ts";
import type { Issue } from "./truth.ts";

/** What td and td-tower get to know of a history. */

/** How long td-tower takes to hear of a start, a submission or a verdict. */
const DELAY = 50;

export async function watch({ isWatched, folder, clock }: History, { checkout, snapshots }: Issue): Promise<void> {
  if (!isWatched || !existsSync(checkout.path)) return;
  const { head, files } = await takeSnapshot({ ...folder, path: checkout.path });
  snapshots.push({ time: clock.now + DELAY, checkout: checkout.path, head, files });
}

const cluesOf = ({ id, created, periods, closed, spoke, branch, logs, title }: Issue): Clues => ({
  id,
  created,
  periods,
  closed,
  spoke,
  branches: [branch && !branch.isUnknownToTd ? branch.name : "main"],
  hashes: hashesIn(logs.join("\n")),
  paths: pathsIn(logs.join("\n")),
  plannedPaths: pathsIn(title),
  words: wordsIn(title),
});

export function recordsOf({ issues }: History, issue: Issue): Records {
  const find = (id: string) => issues.find((one) => one.id === id);
  return {
    own: [cluesOf(issue)],
    rivals: issues.filter((other) => other !== issue && other.periods.length > 0).map(cluesOf),
    snapshotsOf: (id) => find(id)?.snapshots ?? [],
    startCommitOf: async (id) => find(id)?.startCommit ?? null,
  };
}
