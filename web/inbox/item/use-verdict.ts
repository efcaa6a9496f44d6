import { useRef } from "react";
import type { Detail } from "#shared/api.ts";
import { reasonDraft, unsentAnswers } from "#web/issue/drafts.ts";
import { confirmText } from "#web/issue/move/unsent-text.tsx";
import type { Reading } from "#web/issue/reading.ts";
import { type Choice, useDecision } from "#web/issue/use-decision.ts";
import type { IssueRef } from "#web/live/request.ts";
import { readDraft } from "#web/ui/stored.ts";
import { toast } from "#web/ui/toast.tsx";
import { announceRejection } from "./nudge.tsx";

/** The review screen's decision, which its keys, its footer and its answer boxes share. */
export function useVerdict(issue: IssueRef, detail: Detail, reading: Reading, moveOn: () => void) {
  /** Set when the text in the reason box may be a complaint. */
  const mayBeComplaint = useRef(false);

  async function beforeWrite(choice: Choice): Promise<void> {
    if (choice !== "approve") return;
    // The boxes go when the issue closes, and the user would take their answer for sent.
    if (unsentAnswers(issue).length > 0) {
      throw new Error("Nothing was approved: your answer has not been sent. Send it, or clear its box.");
    }
    const reason = readDraft(reasonDraft(issue)).trim();
    if (reason && mayBeComplaint.current) await confirmText("Approve, with this as the reason?", [reason], "Approve");
  }

  function onDone(choice: Choice): void {
    if (choice === "reject") announceRejection(issue);
    else toast(choice === "approve" ? `Approved ${issue.id}.` : `Saved your verdict on ${issue.id}.`);
    moveOn();
  }

  return { ...useDecision(issue, detail, reading, { showsAnswers: true, beforeWrite, onDone }), mayBeComplaint };
}

export type ReviewDecision = ReturnType<typeof useVerdict>;
