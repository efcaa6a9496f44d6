import { useRef, useState } from "react";
import type { Detail, WriteResult } from "#shared/api.ts";
import type { ReviewRequest } from "#shared/inputs.ts";
import { describeDifferences, versionOfRow } from "#shared/issue-version.ts";
import { ATTRIBUTION } from "#shared/markers.ts";
import type { Move } from "#shared/moves.ts";
import { unsentAnswers, useDraft } from "#web/editing/drafts.ts";
import { createFollowUps } from "#web/editing/follow-ups.ts";
import { NO_REMARKS, type OpenRemark, type ReadyRemarks, readyRemarks } from "#web/editing/remarks.ts";
import { fromDrafts } from "#web/editing/sent-drafts.ts";
import { openIssue } from "#web/issue/open-issue.tsx";
import type { SeenVersion } from "#web/issue/seen-version.ts";
import { ApiError } from "#web/live/api-error.ts";
import { send } from "#web/live/client.ts";
import { reasonDraft } from "#web/live/draft-names.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { detailQuery, queryClient } from "#web/live/queries.ts";
import { useSettled } from "#web/ui/deliberate.ts";
import { toast } from "#web/ui/toast.tsx";
import { useWrite } from "#web/ui/use-write.ts";
import type { Attribution } from "./attribution.tsx";
import { agreesToClaim, askAboutAnswers, confirmOverChildren, confirmText } from "./questions.tsx";
import { release } from "./release.ts";
import { askAboutRemarks, confirmRemarks } from "./remark-questions.tsx";
import { runTransition } from "./transition.ts";

/** A move, or a review that is recorded without one. */
export type Choice = Move | ReviewRequest["decision"];

const VERDICTS: Partial<Record<Choice, string>> = {
  approve: "approved",
  reject: "rejected",
  approved: "recorded",
  changes_requested: "recorded",
};

const isRecorded = (choice: Choice) => choice === "approved" || choice === "changes_requested";

/** td wants a reason for closing on another session's approval, and the approval is that reason. */
export const approvalReason = ({ issue }: Detail) => (issue.active_review ? "Closed on the recorded approval" : "");

interface Hooks {
  /** Whether the boxes for answers and remarks are on screen too. */
  showsDrafts?: boolean;
  /** Runs before any question. May throw, to stop the choice with a reason. */
  onChoose?: (choice: Choice) => Promise<void>;
  /** Runs after all questions, just before the write. May throw too. */
  beforeWrite?: (choice: Choice) => Promise<void>;
  onDone?: (choice: Choice) => void;
}

/** Everything behind the controls that move one issue: the reason, the attribution, and what went wrong. */
export function useMoveForm(issue: IssueRef, detail: Detail, version: SeenVersion, hooks: Hooks = {}) {
  const { available_transitions } = detail.issue;
  const reason = useDraft(reasonDraft(issue));
  const reasonBox = useRef<HTMLTextAreaElement>(null);
  const [attribution, setAttribution] = useState<Attribution>({});
  const [lastChoice, setLastChoice] = useState<Choice>();
  const { attempt, ...write } = useWrite(issue.id, () => openIssue(issue));
  const [showOptions, setShowOptions] = useState(false);
  // A refusal points out what has changed, and lets the next press count, so that must not be a double tap's second.
  const [refusals, setRefusals] = useState(0);
  const [settled, settle] = useSettled(JSON.stringify([versionOfRow(detail.issue), available_transitions, refusals]));

  const isHeld = (choice: Choice) => Boolean(VERDICTS[choice] && version.heldBecause);

  /** Resolves with the remarks that are to become issues. */
  async function ask(choice: Choice, remarks: ReadyRemarks): Promise<OpenRemark[]> {
    if (
      choice === "reject" &&
      !reason.text.trim() &&
      unsentAnswers(issue).length + (remarks.request.remarks?.length ?? 0) === 0
    ) {
      reasonBox.current?.focus();
      throw new Error("Say what must change, then reject. The agent reads this reason.");
    }
    const isAttributed = choice === "approve" || isRecorded(choice);
    if (isAttributed && attribution.reviewed_by?.trim() === "") {
      throw new Error("Name the reviewer, or choose another attribution.");
    }
    if (choice === "approve" || choice === "approved") await confirmOverChildren(issue);
    // The box asks for what must change. With an attribution, td asks for the approval's reason.
    if (choice === "approve" && reason.text.trim() && !attribution.reviewed_by && !attribution.self_review) {
      await confirmText("Approve, with this as the reason?", [reason.text], "Approve");
    }
    if (!hooks.showsDrafts && !isRecorded(choice)) await askAboutAnswers(issue, choice);
    if (choice === "approve" || choice === "approved") return askAboutRemarks(issue, remarks);
    if (!hooks.showsDrafts && VERDICTS[choice]) await confirmRemarks(issue, remarks);
    return [];
  }

  function sendChoice(choice: Choice, { drafts, request: remarks }: ReadyRemarks): Promise<WriteResult> {
    const text = reason.text.trim();
    const seen = VERDICTS[choice] ? version.seen : versionOfRow(detail.issue);
    if (isRecorded(choice)) {
      const review: ReviewRequest = { seen, decision: choice, summary: text, ...attribution, ...remarks };
      return send(
        "POST /projects/:project/issues/:id/reviews",
        { params: issue, body: review },
        fromDrafts([reasonDraft(issue), ...drafts]),
      );
    }
    if (choice === "release") return release(issue, { holder: detail.issue.implementer_session, reason: text });
    const request = {
      seen,
      reason: text || (choice === "approve" ? approvalReason(detail) : ""),
      ...(choice === "approve" && attribution),
      ...remarks,
    };
    return runTransition(issue, choice, request, drafts);
  }

  async function explain(error: unknown, choice: Choice): Promise<never> {
    if (!(error instanceof ApiError)) throw error;
    if (error.code === "refused" && error.message.includes(ATTRIBUTION)) setShowOptions(true);
    if (error.code !== "changed" || error.differences.length === 0) throw error;
    const [fresh, rest] = await Promise.all([
      queryClient.fetchQuery({ ...detailQuery(issue), staleTime: 0 }),
      version.reload?.(),
    ]);
    setRefusals((count) => count + 1);
    version.acknowledge({ ...fresh.seen, ...rest });
    const advice = version.reload ? "Look again" : "Open the issue";
    const what = describeDifferences(error.differences);
    throw new Error(
      `Nothing was ${VERDICTS[choice] ?? "moved"}: ${what} changed while you were reading. ${advice}, then decide.`,
    );
  }

  async function move(choice: Choice): Promise<void> {
    try {
      await hooks.onChoose?.(choice);
      if (isHeld(choice)) throw new Error(`Nothing was ${VERDICTS[choice]}: ${version.heldBecause}`);
      const remarks = VERDICTS[choice] ? await readyRemarks(issue, detail) : NO_REMARKS;
      const followUps = await ask(choice, remarks);
      await hooks.beforeWrite?.(choice);
      const result = await sendChoice(choice, remarks);
      void createFollowUps(issue, result.detail, followUps);
      version.finish(result.detail.seen);
      setAttribution({});
      hooks.onDone?.(choice);
    } catch (error) {
      await explain(error, choice);
    }
  }

  /** Every key and button goes through here. */
  async function choose(choice: Choice): Promise<void> {
    if (write.pending) return;
    if (!settled) {
      // Or a key that is tapped again and again would get through in the end.
      setRefusals((count) => count + 1);
      return toast("This has only just appeared. Look at it, then decide.");
    }
    if (choice === "start" && !(await agreesToClaim(issue.id))) return;
    setLastChoice(choice);
    await attempt(move(choice));
  }

  function type(text: string): void {
    settle();
    reason.set(text);
  }

  const options = { attribution, setAttribution, showOptions, setShowOptions };
  return {
    choose,
    settled,
    isHeld,
    write,
    lastChoice,
    reason: { text: reason.text, set: type },
    reasonBox,
    ...options,
  };
}

export type MoveFormState = ReturnType<typeof useMoveForm>;
