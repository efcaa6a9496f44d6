/** An issue that waits for the user, or will if it stays silent. Times are epoch milliseconds. */
export interface InboxItem {
  /** The id. An issue has one item, for the most urgent thing about it. */
  id: string;
  /** All other work in progress is `silent`. The page lists it once it has been so for as long as the user allows. */
  kind: "review" | "blocked" | "blocker" | "question" | "silent";
  /** Since when it has waited. */
  since: number;
  /** When an agent last worked on it or on a child of it. */
  lastWork: number;
  /** Who asks, submitted or fell silent. */
  session: string;
  /** The start of the blocker or question. */
  note: string;
  /** Differs after any change to the issue, which ends a snooze or dismissal. Empty until the logs are read. */
  stamp: string;
  resubmitted?: true;
  /** An approval is on record, and the issue only waits to be closed. */
  approved?: true;
  /** A reviewer has requested changes, and the work has not been submitted since. */
  disputed?: true;
}

/** How an answer gets into `td show`: as a transition's reason, or at the end of the description. */
export const ANSWER_ROUTES = ["unblock", "reject", "description"] as const;
export type AnswerRoute = (typeof ANSWER_ROUTES)[number];
