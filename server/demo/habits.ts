import type { Edit, Habit } from "./script.ts";

/** What the habits come to, in the seeded past and in the live play alike. */

/** Code that an agent has written, and the words that it would commit it with. */
export interface Draft {
  message: string;
  edits: Edit[];
}

export const commitsAtOnce = (habit?: Habit) => habit !== "commits-late" && habit !== "never-commits";

export const subjectOf = (message: string, id: string, habit?: Habit) =>
  habit === "tidy" ? `${message} (${id})` : message;

export const hashLog = (sha: string) => `Committed ${sha.slice(0, 7)}`;

export const branchOf = (id: string) => `work/${id}`;

export const together = (drafts: Draft[]): Draft => ({
  message: [...new Set(drafts.map(({ message }) => message))].join("; "),
  edits: drafts.flatMap(({ edits }) => edits),
});
