import type { LinkedFile } from "./td.ts";

/** What a reviewer is shown beyond an issue's detail. Times are epoch milliseconds. */

/** More than this are neither listed nor chosen at once. */
export const MAX_COMMITS = 200;
/** A bigger file is neither compared nor shown. */
export const MAX_FILE_BYTES = 5 * 2 ** 20;
/** For how long after its approval work is listed as not merged. */
export const UNLANDED_DAYS = 30;

/**
 * Names some code exactly, as pairs of git trees: `BEFORE..AFTER`, with commas between them. It stays the same when
 * uncommitted work is committed. Empty for no code.
 */
export type CodeVersion = string;

export interface Commit {
  sha: string;
  subject: string;
  body: string;
  author: string;
  time: number;
  /** What it changes by itself. */
  version: CodeVersion;
  /** The other issues that it serves. */
  sharedWith: string[];
}

export interface Size {
  files: number;
  additions: number;
  deletions: number;
}

/** The code of one issue. */
export interface Work {
  /** Why this code is shown, or why none is, in one sentence. */
  reason: string;
  /** Why it may hold other work. */
  doubts: string[];
  /** What could not be read or is left out. */
  notes: string[];
  /** What an approval covers. */
  version: CodeVersion;
  size: Size;
  branch: string | null;
  /** The folder in which the branch is checked out, if any. */
  checkout: string | null;
  /** Oldest first. */
  commits: Commit[];
  /** The paths of its files that no commit holds yet. */
  uncommitted: string[];
  /** Where a commit serves other issues too: the paths that are most likely this one's. */
  leading: string[];
  /** The code as it was at the last rejection. Null if there was none, or it is not known. */
  rejected: CodeVersion | null;
  /** The same for the last rejection that was the user's own. */
  reviewed: CodeVersion | null;
  /** What its commits change in the tracker's own folder. It is shown with the work, and is no part of its version. */
  tracker: CodeVersion;
  /** Uncommitted changes in its checkout that are not counted as its work. */
  leftOut: CodeVersion;
  /** False once an approval has settled it, and where git cannot be read. */
  canBeChosen: boolean;
}

/** All that there is to see of it. */
export const wholeVersion = ({ version, tracker }: Work): CodeVersion => [version, tracker].filter(Boolean).join();

export const NO_WORK: Work = {
  reason: "",
  doubts: [],
  notes: [],
  version: "",
  size: { files: 0, additions: 0, deletions: 0 },
  branch: null,
  checkout: null,
  commits: [],
  uncommitted: [],
  leading: [],
  rejected: null,
  reviewed: null,
  tracker: "",
  leftOut: "",
  canBeChosen: false,
};

/** The user's correction of what was found. */
export type CodeChoice =
  /** `files` are the uncommitted ones, by path. */
  | { kind: "commits"; commits: string[]; files: string[] }
  /** `name` is a branch, a worktree's folder, or a range such as `main..topic`. */
  | { kind: "named"; name: string };

/** What the user can choose from. */
export interface Candidates {
  /** Newest first. `branch` is for those that are not merged. */
  commits: Array<Pick<Commit, "sha" | "subject" | "author" | "time"> & { branch?: string }>;
  /** The paths of what is uncommitted in the checkout. */
  files: string[];
  branches: string[];
  worktrees: string[];
}

/** Where approved work has got to. */
export interface Landing {
  state: "uncommitted" | "unmerged" | "merged";
  /** Null when it is gone. */
  branch: string | null;
  /** The branch that it is meant for. */
  base: string;
  ahead: number;
  behind: number;
  /** The paths that will not merge by themselves. */
  conflicts: string[];
  /** The paths in which the checkout or the branch holds more than was approved. */
  unapproved: string[];
  /** Takes the approved work, and nothing else, one step further. Empty where no command does. */
  command: string;
}

/** An approved issue whose work has not landed. */
export interface Unlanded extends Landing {
  /** The id. */
  id: string;
  approved: number;
  /** The unclosed issues that depend on it. */
  dependents: string[];
}

/** The code that the user approved, as td holds it. */
export interface ApprovedCode {
  branch: string | null;
  commits: Array<Pick<Commit, "sha" | "subject">>;
  /** Each side is git's `MODE HASH`, or empty. Null when there were too many to list. */
  files: Array<{ path: string; before: string; after: string }> | null;
}

export interface ReviewData {
  work: Work;
  /** Whether the user has corrected what was found. */
  isChosen: boolean;
  /** For a closed issue that has code. */
  landing: Landing | null;
  /** Empty until the project is indexed. */
  files: LinkedFile[];
}

export interface Hunk {
  oldStart: number;
  newStart: number;
  /** Each starts with a space, `+` or `-`; git's remark on a missing final newline starts with `\`. */
  lines: string[];
}

/** A file before or after a change. */
export interface FileSide {
  mode: string;
  hash: string;
}

/** What reviewers of agents' work look for first. */
export type Signal = "tests-removed" | "tests-skipped" | "dependencies" | "ci" | "instructions" | "misleading";

export interface FileDiff {
  path: string;
  /** `unchanged` is the page's own, for a file that it shows for its threads alone. */
  change: "added" | "deleted" | "modified" | "renamed" | "unchanged";
  renamedFrom?: string;
  before?: FileSide;
  after?: FileSide;
  additions: number;
  deletions: number;
  /** Stays the same while the change does, even on a new base. */
  digest: string;
  /** Why it has no hunks, though its content changed. */
  withheld?: "binary" | "too-large" | "whitespace";
  /** The size of a binary or too large one. */
  bytes?: number;
  /** Why it starts folded. */
  folded?: "deleted" | "generated" | "tracker" | "long" | "line-ends";
  signals: Signal[];
  hunks: Hunk[];
}

export interface Diff {
  /** A file comes twice when another commit changed it between two of those compared. */
  files: FileDiff[];
  notes: string[];
}
