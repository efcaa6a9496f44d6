import type { Issue } from "#shared/td.ts";
import type { StoredBoard } from "#tracker/operations/boards.ts";
import { openBlockers } from "#tracker/operations/listing.ts";
import { withoutEmpties } from "#tracker/operations/records.ts";
import { availableTransitions, type StoredReview } from "#tracker/operations/reviews.ts";
import type { View } from "#tracker/operations/view.ts";

/** td's HTTP API gives times in whole seconds. */
export const seconds = (time: string) => time.replace(/\.\d+/, "");

const TIMES = "timestamp created_at updated_at reviewed_at closed_at deleted_at started_at last_activity".split(" ");

export function withSeconds<Row extends object>(row: Row): Row {
  const copy = { ...row } as Record<string, unknown>;
  for (const key of TIMES) if (typeof copy[key] === "string") copy[key] = seconds(copy[key]);
  return copy as Row;
}

export const approvalShape = ({ issue_id, ...review }: StoredReview) => withoutEmpties(review);

/** With what the web session may do next. */
export function actionableShape(view: View, issue: Issue) {
  return { ...withSeconds(issue), available_transitions: availableTransitions(view, issue) };
}

/** Makes the rows of a list or board: without their long texts, and with what they wait for. */
export function rowShaper(view: View, issues: Issue[]) {
  const waiting = openBlockers(view, issues);
  return (issue: Issue) => {
    const blockers = waiting
      .get(issue.id)
      ?.map(({ depends_on_id, ...blocker }) => ({ ...blocker, issue_id: depends_on_id }));
    return { ...withSeconds(issue), description: "", acceptance: "", dependency_summary: blockers && { blockers } };
  };
}

export const boardShape = (board: StoredBoard) => ({ ...withSeconds(board), last_viewed_at: null });
