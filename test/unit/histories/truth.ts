import type { NotedSnapshot } from "#server/state/work-notes.ts";
import type { Period } from "#server/work/periods.ts";
import type { Checkout } from "./checkout.ts";

/** What really happened in a history. Times are epoch milliseconds. */

export interface Issue {
  id: string;
  /** Its title, and the name of the file that only it writes. */
  topic: string;
  title: string;
  state: "open" | "working" | "submitted" | "rejected" | "approved";
  created: number;
  closed: number;
  periods: Period[];
  checkout: Checkout;
  branch?: Branch;
  /** How its agent usually words a commit. */
  habit: Wording;
  startCommit: string | null;
  spoke: number[];
  logs: string[];
  snapshots: NotedSnapshot[];
}

export interface Branch {
  name: string;
  /** td was run in the project's checkout, so that only its name ties it to the issue. */
  isUnknownToTd: boolean;
  /** The commit that it stands on. */
  fork: string;
  stackedOn?: Branch;
  landed?: "merge" | "fast-forward" | "squash";
  /** Whether the commit that landed it has the issue's id. */
  isLandedById?: boolean;
  isDeleted?: boolean;
}

export type Wording = "id" | "trailer" | "hash" | "title" | "wip";
export type Writer = Issue | "user" | "colleague";

export interface Commit {
  by: Writer;
  time: number;
  checkout: Checkout;
  /** Its message has the issue's id, or the issue's log has its hash. */
  isSigned: boolean;
}

/** A line that was added or removed. No two are alike. */
export interface Line {
  /** As in a diff, with its sign. */
  text: string;
  writer: Writer;
  path: string;
  checkout: Checkout;
  time: number;
  commit?: Commit;
  /** Its writer added it and took it out again, so that it need not be shown. */
  isUndone?: boolean;
}

export const nameOf = (writer: Writer) => (typeof writer === "string" ? writer : writer.id);
