import type { Detail } from "#shared/api.ts";
import { ATTRIBUTION } from "#shared/markers.ts";
import { moveBetween } from "#shared/moves.ts";
import { readCommits } from "#web/issue/dossier.ts";
import { statusLook } from "#web/issue/icons.tsx";
import { runTransition } from "#web/issue/transition.ts";
import { approvalReason } from "#web/issue/use-decision.ts";
import { detailQuery, queryClient } from "#web/live/queries.ts";
import { ApiError } from "#web/live/request.ts";
import type { IssueRow } from "#web/live/store.ts";
import { ask } from "#web/ui/confirm.tsx";
import { agreesToClaim } from "./claim.ts";
import { release } from "./release.ts";
import type { Verdict } from "./verdict-dialog.tsx";

export const noRoute = (from: string, to: string) =>
  `td has no route from ${statusLook(from).name} to ${statusLook(to).name}.`;

/** The issue as it is now. In review, its commits are part of what a verdict covers. */
export async function readWork(row: IssueRow): Promise<Detail> {
  const [detail, commits] = await Promise.all([
    queryClient.fetchQuery(detailQuery(row)),
    row.status === "in_review" ? readCommits(row) : undefined,
  ]);
  return { ...detail, seen: { ...detail.seen, commits } };
}

async function askForVerdict(verdict: Verdict): Promise<boolean> {
  const { VerdictDialog } = await import("./verdict-dialog.tsx");
  return ask((answer) => <VerdictDialog {...verdict} onDone={answer} />);
}

async function approve(row: IssueRow, detail: Detail): Promise<boolean> {
  try {
    await runTransition(row, "approve", { seen: detail.seen, reason: approvalReason(detail) });
    return true;
  } catch (error) {
    if (!(error instanceof ApiError && error.message.includes(ATTRIBUTION))) throw error;
    return askForVerdict({ row, detail, choice: "approve", refusal: error });
  }
}

/**
 * Moves an issue, as the user saw it in `row`, to another status, asking first where that takes input.
 * Resolves with false if they back out, and rejects with the cause if td refuses.
 * A verdict covers only the work in `seen`, which is by default the issue as it is now.
 */
export async function moveIssue(row: IssueRow, target: string, seen?: Promise<Detail>): Promise<boolean> {
  if (row.status === target) return true;
  const move = moveBetween(row.status, target);
  if (!move) throw new Error(noRoute(row.status, target));
  if (move === "approve" || move === "reject") {
    const detail = await (seen ?? readWork(row));
    const { status } = detail.issue;
    if (status !== row.status) throw new Error(`Nothing was moved: it is now ${statusLook(status).name}.`);
    return move === "approve" ? approve(row, detail) : askForVerdict({ row, detail, choice: move });
  }
  if (move === "start" && !(await agreesToClaim(row.id))) return false;
  if (move === "release") await release(row, { holder: row.implementer_session });
  else await runTransition(row, move, { seen: { status: row.status } });
  return true;
}
