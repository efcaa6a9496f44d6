import { useMutation } from "@tanstack/react-query";
import { useLayoutEffect, useRef, useState } from "react";
import type { Detail, ReviewRequest, WriteResult } from "#shared/api.ts";
import { ATTRIBUTION } from "#shared/markers.ts";
import type { Move } from "#shared/moves.ts";
import { describeDifferences } from "#shared/seen.ts";
import { detailQuery, queryClient } from "#web/live/queries.ts";
import { ApiError, type IssueRef, keyOf } from "#web/live/request.ts";
import { writeIssue } from "#web/live/writes.ts";
import { useDraft } from "#web/ui/stored.ts";
import { attributionFields, INDEPENDENT } from "./attribution.tsx";
import { release } from "./move/release.ts";
import type { Reading } from "./reading.ts";
import { runTransition } from "./transition.ts";
import { confirmOverChildren } from "./unclosed-children.tsx";

/** A move, or a review that is recorded without one. */
export type Choice = Move | ReviewRequest["decision"];

const VERDICTS: Partial<Record<Choice, string>> = {
  approve: "approved",
  reject: "rejected",
  approved: "recorded",
  changes_requested: "recorded",
};

/** td wants a reason for closing on another session's approval, and the approval is that reason. */
export const approvalReason = ({ issue }: Detail) => (issue.active_review ? "Closed on the recorded approval" : "");

interface Hooks {
  /** May throw, to stop the choice with a reason. */
  onChoose?: (choice: Choice) => void;
  onDone?: (choice: Choice) => void;
}

/** Everything behind the controls that move one issue: the reason, the attribution, and what went wrong. */
export function useDecision(issue: IssueRef, detail: Detail, reading: Reading, { onChoose, onDone }: Hooks = {}) {
  const reason = useDraft(`reason:${keyOf(issue)}`);
  const reasonBox = useRef<HTMLTextAreaElement>(null);
  const [attribution, setAttribution] = useState(INDEPENDENT);
  const [showOptions, setShowOptions] = useState(false);

  async function write(choice: Choice): Promise<WriteResult> {
    const text = reason.text.trim();
    const seen = VERDICTS[choice] ? reading.seen : { status: detail.issue.status };
    if (choice === "approved" || choice === "changes_requested") {
      const review: ReviewRequest = { seen, decision: choice, summary: text, ...attributionFields(attribution) };
      if (choice === "approved") await confirmOverChildren(issue);
      return writeIssue(issue, "POST", "/reviews", review);
    }
    if (choice === "release") return release(issue, { holder: detail.issue.implementer_session, reason: text });
    if (choice === "reject" && !text) {
      reasonBox.current?.focus();
      throw new Error("Say what must change, then reject. The agent reads this reason.");
    }
    return runTransition(issue, choice, {
      seen,
      reason: text || (choice === "approve" ? approvalReason(detail) : ""),
      ...(choice === "approve" && attributionFields(attribution)),
    });
  }

  async function explain(error: unknown, choice: Choice): Promise<never> {
    if (!(error instanceof ApiError)) throw error;
    if (error.code === "refused" && error.message.includes(ATTRIBUTION)) setShowOptions(true);
    if (error.code !== "changed") throw error;
    const [fresh, rest] = await Promise.all([
      queryClient.fetchQuery({ ...detailQuery(issue), staleTime: 0 }),
      reading.reload?.(),
    ]);
    reading.acknowledge({ ...fresh.seen, ...rest });
    const what = describeDifferences(error.differences);
    throw new Error(
      `Nothing was ${VERDICTS[choice] ?? "moved"}: ${what} changed while you were reading. Look again, then decide.`,
    );
  }

  async function decide(choice: Choice): Promise<WriteResult> {
    onChoose?.(choice);
    const sent = reason.text;
    const result = await write(choice).catch((error) => explain(error, choice));
    reason.discard(sent);
    reading.finish(result.detail.seen);
    setAttribution(INDEPENDENT);
    onDone?.(choice);
    return result;
  }

  // A mutation learns its function only after the paint, and a key pressed before that would act on the last screen.
  const onScreen = useRef(decide);
  useLayoutEffect(() => {
    onScreen.current = decide;
  });
  const mutation = useMutation({ mutationFn: (choice: Choice) => onScreen.current(choice) });

  return { mutation, reason, reasonBox, attribution, setAttribution, showOptions, setShowOptions };
}

export type Decision = ReturnType<typeof useDecision>;
