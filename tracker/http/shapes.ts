import type { Issue } from "#shared/td.ts";
import type { StoredBoard } from "#tracker/operations/boards.ts";

import { openBlockers } from "#tracker/operations/listing.ts";
import type { View } from "#tracker/operations/project.ts";
import { withoutEmpties } from "#tracker/operations/records.ts";
import { availableTransitions, type StoredReview } from "#tracker/operations/reviews.ts";

/** td's HTTP API gives times in whole seconds. */
export const seconds = (time: string) => time.replace(/\.\d+/, "");

export const withSeconds = <Row extends { timestamp: string }>(row: Row) => ({
  ...row,
  timestamp: seconds(row.timestamp),
});

export function issueShape(issue: Issue): Issue {
  return {
    ...issue,
    created_at: seconds(issue.created_at),
    updated_at: seconds(issue.updated_at),
    reviewed_at: issue.reviewed_at && seconds(issue.reviewed_at),
    closed_at: issue.closed_at && seconds(issue.closed_at),
    deleted_at: issue.deleted_at && seconds(issue.deleted_at),
  };
}

export const approvalShape = ({ issue_id, ...review }: StoredReview) => withoutEmpties(review);

/** With what the web session may do next. */
export function actionableShape(view: View, issue: Issue) {
  return { ...issueShape(issue), available_transitions: availableTransitions(view, issue) };
}

/** Makes the rows of a list or board: without their long texts, and with what they wait for. */
export function rowShaper(view: View, issues: Issue[]) {
  const waiting = openBlockers(view, issues);
  return (issue: Issue) => {
    const blockers = waiting
      .get(issue.id)
      ?.map(({ depends_on_id, ...blocker }) => ({ ...blocker, issue_id: depends_on_id }));
    return { ...issueShape(issue), description: "", acceptance: "", dependency_summary: blockers && { blockers } };
  };
}

export function boardShape(board: StoredBoard) {
  return {
    ...board,
    last_viewed_at: null,
    created_at: seconds(board.created_at),
    updated_at: seconds(board.updated_at),
  };
}
