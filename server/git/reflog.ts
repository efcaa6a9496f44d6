import { type GitCommit, originOf } from "./commits.ts";
import { gitOnce, splitOutput } from "./git.ts";
import type { Repository } from "./repository.ts";

/** One move of a local branch, to a commit. Its time is in whole seconds. */
interface Move extends Pick<GitCommit, "sha" | "authored" | "author" | "subject"> {
  branch: string;
  time: number;
  /** Whether it made that commit, as opposed to pulling, merging or rebasing it. */
  isCommit: boolean;
  /** The branch that it was fast-forwarded to, if it was. */
  forwardedTo?: string;
}

const MOST_MOVES = 10_000;
const MAKING = /^(commit|cherry-pick|revert|am)\b|: Merge made by /;

/** What git remembers of its branches' moves: by default for 90 days, and for as long as the branch exists. */
export class Reflog {
  private readonly made: Map<string, Move[]>;
  private readonly oldest: Map<string, Move>;

  /** `moves` has each branch's newest first. */
  private constructor(readonly moves: Move[]) {
    this.made = Map.groupBy(
      moves.filter(({ isCommit }) => isCommit),
      originOf,
    );
    this.oldest = new Map(moves.map((move) => [move.branch, move]));
  }

  static async read({ folder, branches }: Repository): Promise<Reflog> {
    if (!branches.some(({ time, isRemote }) => time && !isRemote)) return new Reflog([]);
    const args = ["log", "--walk-reflogs", "--branches", "--date=unix", `--max-count=${MOST_MOVES}`, "-z"];
    const format = "--format=%gD%n%gs%n%H%n%at%n%an%n%s";
    const output = await gitOnce(folder, [...args, format], { state: JSON.stringify(branches) });
    const moves = splitOutput(output, "\0").map((entry) => {
      const [selector = "", action = "", sha = "", authored, author = "", subject = ""] = entry.split("\n");
      const [, branch = "", time] = /^(?:refs\/heads\/)?(.+)@\{(\d+)\}$/.exec(selector) ?? [];
      const times = { time: Number(time) * 1000, authored: Number(authored) * 1000 };
      return {
        branch,
        sha,
        author,
        subject,
        ...times,
        isCommit: MAKING.test(action),
        forwardedTo: /^merge (\S+): Fast-forward/.exec(action)?.[1],
      };
    });
    return new Reflog(moves);
  }

  /** The branches on which a commit was made, even if it has been rebased since. Agents can commit in the same second. */
  madeOn(commit: GitCommit): string[] {
    const alike = this.made.get(originOf(commit)) ?? [];
    const matches = [
      alike.filter(({ sha }) => sha === commit.sha),
      alike.filter(({ subject }) => subject === commit.subject),
      commit.committed > commit.authored ? alike : [],
    ];
    return matches.find((moves) => moves.length > 0)?.map(({ branch }) => branch) ?? [];
  }

  /** It knows what happened on a branch from this move on. */
  beginningOf(branch: string | null): Move | undefined {
    return this.oldest.get(branch ?? "");
  }
}
