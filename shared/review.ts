import type { LinkedFile } from "./td.ts";

/** What a reviewer is shown beyond an issue's detail. Times are epoch milliseconds. */

/** More than this are neither listed nor compared at once. */
export const MAX_COMMITS = 200;

export interface Commit {
  sha: string;
  subject: string;
  author: string;
  time: number;
  /** False for a commit that is merely nearby: on the agent's branch, since the work began. */
  own: boolean;
  afterRejection: boolean;
}

export interface Work {
  /** How the issue's own commits were told apart: by its id in their message, or by branch and time. */
  basis: "named" | "range";
  branch: string | null;
  /** Oldest first. */
  commits: Commit[];
  /** What could not be found, in plain sentences. */
  notes: string[];
  /** Of the issue's own commits: what an approval sends as `seen.commits`. */
  digest: string;
}

export interface ReviewData {
  work: Work;
  /** Empty until the project is indexed. */
  files: LinkedFile[];
}

export interface Hunk {
  oldStart: number;
  newStart: number;
  /** Each starts with a space, `+` or `-`; git's remark on a missing final newline starts with `\`. */
  lines: string[];
}

export interface FileDiff {
  path: string;
  change: "added" | "deleted" | "modified" | "renamed";
  renamedFrom?: string;
  /** The new mode, when it changed. */
  mode?: string;
  additions: number;
  deletions: number;
  /** Why it starts collapsed. `binary` includes files too big to compare. */
  collapsed?: "binary" | "generated" | "large";
  hunks: Hunk[];
}

export interface Diff {
  /** A file comes twice when another commit changed it between two of those compared. */
  files: FileDiff[];
  notes: string[];
}

export interface Uncommitted extends Diff {
  checkout: string | null;
}
