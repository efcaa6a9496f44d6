import type { Transition } from "./vocabulary.ts";

/** Text that clients must recognise. It is protocol: both trackers write it, and the contract tests pin it. */

export const REJECTION_PREFIX = "Rejected: ";
export const PLACEHOLDER_HANDOFF = "Auto-generated for review submission";
/** The only Remaining item of a handoff that the tracker assembled from the logs. */
export const SEE_LOGS = "see session logs";
/** In the refusal of an approval that would pass with a named reviewer or as a self-review. */
export const ATTRIBUTION = "attribution";
export const BASE_DIR = "base dir:";
export const ALREADY_RUNNING = /already running on port (\d+) \(pid (\d+)\)/;
export const WEB_SESSION_NAME = "td-serve-web";

/** What a transition logs when it is given no reason. */
export const DEFAULT_LOGS: Record<Transition, string> = {
  start: "Started work",
  review: "Submitted for review",
  approve: "Approved",
  reject: "Rejected",
  block: "Blocked",
  unblock: "Unblocked",
  close: "Closed",
  reopen: "Reopened",
};

/** The same, with the move that only the CLI has. */
export const MOVE_LOGS = { ...DEFAULT_LOGS, unstart: "Reverted to open" };
