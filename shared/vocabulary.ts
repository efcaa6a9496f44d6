/** td's fixed words. The page imports this file, so it stays free of zod. */

export const STATUSES = ["open", "in_progress", "blocked", "in_review", "closed"] as const;
export type Status = (typeof STATUSES)[number];

export const TYPES = ["bug", "feature", "task", "epic", "chore"] as const;
export const PRIORITIES = ["P0", "P1", "P2", "P3", "P4"] as const;
export const POINTS = [1, 2, 3, 5, 8, 13, 21] as const;

export const TRANSITIONS = ["start", "review", "approve", "reject", "block", "unblock", "close", "reopen"] as const;
export type Transition = (typeof TRANSITIONS)[number];

/** Where a transition leads. Whether it is allowed is for the tracker to say. */
export const TRANSITION_TARGETS: Record<Transition, Status> = {
  start: "in_progress",
  review: "in_review",
  approve: "closed",
  reject: "open",
  block: "blocked",
  unblock: "open",
  close: "closed",
  reopen: "open",
};

export const REVIEW_POLICIES = ["trusted", "delegated", "balanced", "strict"] as const;
export type ReviewPolicy = (typeof REVIEW_POLICIES)[number];

export const TRACKER_FOLDERS = { td: ".todos", "td-lite": ".td-lite" } as const;
export type TrackerKind = keyof typeof TRACKER_FOLDERS;
