import { originOf } from "./commits.ts";
import { gitOnce, splitOutput } from "./git.ts";
import type { Repository } from "./repository.ts";

/** One move of a local branch. Its time is in whole seconds. */
interface Move {
  branch: string;
  time: number;
  sha: string;
  /** Whether it made a commit, as opposed to pulling, merging or rebasing some. */
  isCommit: boolean;
}

/** What git remembers of its branches' moves: by default for 90 days, and for as long as the branch exists. */
export interface Reflog {
  /** Each branch's, newest first. */
  moves: Move[];
  /** By a commit's origin, the branches on which it was made. */
  madeOn: Map<string, string[]>;
  /** By branch, from when on it knows. */
  since: Map<string, number>;
}

const MOST_MOVES = 10_000;

export async function readReflog({ folder, branches }: Repository): Promise<Reflog> {
  const reflog: Reflog = { moves: [], madeOn: new Map(), since: new Map() };
  if (!branches.some(({ time, isRemote }) => time && !isRemote)) return reflog;
  const args = ["log", "--walk-reflogs", "--branches", "--date=unix", `--max-count=${MOST_MOVES}`, "-z"];
  const output = await gitOnce(folder, [...args, "--format=%gD%n%gs%n%H%n%at%n%an"], {
    state: JSON.stringify(branches),
  });
  for (const entry of splitOutput(output, "\0")) {
    const [selector = "", action = "", sha = "", authored, author = ""] = entry.split("\n");
    const [, branch = "", seconds] = /^(?:refs\/heads\/)?(.+)@\{(\d+)\}$/.exec(selector) ?? [];
    const move = {
      branch,
      time: Number(seconds) * 1000,
      sha,
      isCommit: /^(commit|cherry-pick|revert|am)\b/.test(action),
    };
    reflog.moves.push(move);
    reflog.since.set(branch, move.time);
    const origin = originOf({ authored: Number(authored) * 1000, author });
    if (move.isCommit) reflog.madeOn.set(origin, [...(reflog.madeOn.get(origin) ?? []), branch]);
  }
  return reflog;
}
