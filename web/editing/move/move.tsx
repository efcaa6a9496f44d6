import type { Detail } from "#shared/api.ts";
import { type IssueVersion, versionOfRow } from "#shared/issue-version.ts";
import { ATTRIBUTION } from "#shared/markers.ts";
import { moveBetween } from "#shared/moves.ts";
import type { Work } from "#shared/review.ts";
import { openThreads } from "#shared/threads.ts";
import { readDraft } from "#web/editing/drafts.ts";
import { unsentRemarks } from "#web/editing/remarks.ts";
import { statusLook } from "#web/issue/icons.tsx";
import { readCode } from "#web/issue/review-data.ts";
import { ApiError } from "#web/live/api-error.ts";
import { reasonDraft } from "#web/live/draft-names.ts";
import { detailQuery, queryClient } from "#web/live/queries.ts";
import type { IssueRow } from "#web/live/store.ts";
import { ask } from "#web/ui/confirm.tsx";
import { agreesToClaim, askAboutAnswers, confirmOverChildren } from "./questions.tsx";
import { release } from "./release.ts";
import { runTransition } from "./transition.ts";
import { approvalReason } from "./use-move-form.ts";
import { type Verdict, VerdictDialog } from "./verdict-dialog.tsx";

export const noRoute = (from: string, to: string) =>
  `td has no route from ${statusLook(from).name} to ${statusLook(to).name}.`;

/** What a verdict covers. Only work in review has its code read. */
export type WorkToJudge = Detail & { work?: Work };

export async function readWork(row: IssueRow): Promise<WorkToJudge> {
  const [detail, work] = await Promise.all([
    queryClient.fetchQuery(detailQuery(row)),
    row.status === "in_review" ? readCode(row) : undefined,
  ]);
  return { ...detail, work, seen: { ...detail.seen, code: work?.version } };
}

const askForVerdict = (verdict: Verdict) => ask<boolean>((answer) => <VerdictDialog {...verdict} onDone={answer} />);

async function approve(row: IssueRow, { seen }: Detail, beforeWrite: () => Promise<void>): Promise<boolean> {
  await confirmOverChildren(row);
  await askAboutAnswers(row, "approve", readDraft(reasonDraft(row)));
  await beforeWrite();
  // An edit may just have voided the recorded approval.
  const detail = { ...(await queryClient.fetchQuery(detailQuery(row))), seen };
  try {
    await runTransition(row, "approve", { seen, reason: approvalReason(detail) });
    return true;
  } catch (error) {
    if (!(error instanceof ApiError && error.message.includes(ATTRIBUTION))) throw error;
    return askForVerdict({ row, detail, choice: "approve", refusal: error, beforeWrite });
  }
}

interface MoveOptions {
  /** The work that a verdict covers. By default, the issue as it is now. */
  work?: Promise<WorkToJudge>;
  /** Runs after all questions and before the move, and is told what the move depends on. May throw, to stop it. */
  beforeWrite?: (seen: IssueVersion) => Promise<void>;
}

/**
 * Moves an issue, as the user saw it in `row`, to another status, asking first where that takes input.
 * Resolves with false if they back out, and rejects with the cause if td refuses.
 */
export async function moveIssue(row: IssueRow, target: string, options: MoveOptions = {}): Promise<boolean> {
  if (row.status === target) return true;
  const move = moveBetween(row.status, target);
  if (!move) throw new Error(noRoute(row.status, target));
  if (move === "approve" || move === "reject") {
    const detail = await (options.work ?? readWork(row));
    const { status } = detail.issue;
    if (status !== row.status) throw new Error(`Nothing was moved: it is now ${statusLook(status).name}.`);
    const beforeWrite = async () => options.beforeWrite?.(detail.seen);
    // A card shows none of the code, so an approval that covers some says first how much.
    const isPlain = !detail.work?.version && openThreads(detail.threads).length + unsentRemarks(row).length === 0;
    return move === "approve" && isPlain
      ? approve(row, detail, beforeWrite)
      : askForVerdict({ row, detail, work: detail.work, choice: move, beforeWrite });
  }
  if (move === "start" && !(await agreesToClaim(row.id))) return false;
  await askAboutAnswers(row, move);
  const seen = versionOfRow(row);
  await options.beforeWrite?.(seen);
  if (move === "release") await release(row, { holder: row.implementer_session });
  else await runTransition(row, move, { seen });
  return true;
}
