import { moveBetween } from "#shared/moves.ts";
import { nameIssues, reportRefusals, runBatch } from "#web/editing/batch.tsx";
import { IssueNames } from "#web/editing/issue-names.tsx";
import { inTurn } from "#web/editing/turns.ts";
import { statusLook } from "#web/issue/icons.tsx";
import { openIssue } from "#web/issue/open-issue.tsx";
import { optimistically } from "#web/live/optimistic.ts";
import { get } from "#web/live/request.ts";
import type { IssueRow } from "#web/live/store.ts";
import { confirm } from "#web/ui/confirm.tsx";
import { toast } from "#web/ui/toast.tsx";
import { moveIssue, noRoute } from "./move.tsx";
import { agreesToClaim } from "./questions.tsx";
import { RELEASE_HINT } from "./release.ts";

/** A list shows nothing of the work, so from a list nothing is approved or rejected. */
export const needsVerdict = ({ status }: IssueRow, target: string) =>
  ["approve", "reject"].includes(moveBetween(status, target) ?? "");

function confirmMoves(issues: IssueRow[], target: string): Promise<boolean> {
  const releasing = issues.some(({ status }) => moveBetween(status, target) === "release");
  return confirm({
    title: `Move ${nameIssues(issues)} to ${statusLook(target).name}?`,
    action: "Move",
    body: (
      <>
        <p>A change of status cannot be undone. {releasing && `Work in progress is released. ${RELEASE_HINT}`}</p>
        <IssueNames issues={issues} />
      </>
    ),
  });
}

/** One before it may have taken it along, as the last child does its epic, and that is no refusal. */
async function bringTo(row: IssueRow, target: string): Promise<void> {
  try {
    await moveIssue(row, target);
  } catch (error) {
    const now = await get("GET /projects/:project/issues/:id", { params: row }).catch(() => undefined);
    if (now?.issue.status !== target) throw error;
  }
}

export async function moveIssues(issues: IssueRow[], target: string): Promise<void> {
  const moving = issues.filter(({ status }) => status !== target);
  const [first] = moving;
  if (first && issues.length === 1 && needsVerdict(first, target)) {
    openIssue(first);
    return toast(`${first.id} is in review. Read it, then approve or reject it in its panel.`);
  }
  const possible = moving.filter((row) => moveBetween(row.status, target) && !needsVerdict(row, target));
  if (possible.length > 1 && !(await confirmMoves(possible, target))) return;
  if (possible.length > 0 && target === "in_progress" && !(await agreesToClaim(nameIssues(possible)))) return;

  const outcome = await runBatch(moving, (row, stopped) => {
    if (needsVerdict(row, target)) throw new Error("It is in review. Open it to approve or reject it.");
    if (!moveBetween(row.status, target)) throw new Error(noRoute(row.status, target));
    return optimistically(
      row,
      { status: target },
      inTurn(row.project, () => bringTo(row, target), stopped),
    );
  });
  if (outcome.done.length > 0) toast(`Moved ${nameIssues(outcome.done)} to ${statusLook(target).name}.`);
  reportRefusals(outcome);
}
