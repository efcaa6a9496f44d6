import { useRef } from "react";
import type { Detail } from "#shared/api.ts";
import { unsentAnswers } from "#web/editing/drafts.ts";
import { type Choice, useMoveForm } from "#web/editing/move/use-move-form.ts";
import type { Reading } from "#web/issue/reading.ts";
import type { IssueRef } from "#web/live/request.ts";
import { beginsWord } from "#web/ui/stray-typing.ts";
import { toast } from "#web/ui/toast.tsx";
import { announceRejection } from "./nudge.tsx";

/** The review screen's form, which its keys, its footer and its answer boxes share. */
export function useVerdict(issue: IssueRef, detail: Detail, reading: Reading, moveOn: () => void) {
  /** While `a` is being handled: whether it turns out to begin a word. */
  const typing = useRef<Promise<boolean>>(undefined);

  async function onChoose(choice: Choice): Promise<void> {
    if (choice !== "approve") return;
    if (await typing.current) throw new Error("Nothing was approved: you seem to be typing. Press a by itself.");
    // The boxes go when the issue closes, and the user would take their answer for sent.
    if (unsentAnswers(issue).length > 0) {
      throw new Error("Nothing was approved: your answer has not been sent. Send it, or clear its box.");
    }
  }

  function onDone(choice: Choice): void {
    if (choice === "reject") announceRejection(issue);
    else toast(choice === "approve" ? `Approved ${issue.id}.` : `Saved your verdict on ${issue.id}.`);
    moveOn();
  }

  const form = useMoveForm(issue, detail, reading, { showsAnswers: true, onChoose, onDone });

  function approveByKey(): void {
    typing.current ??= beginsWord("a").finally(() => {
      typing.current = undefined;
    });
    void form.choose("approve");
  }

  return { ...form, approveByKey };
}

export type VerdictState = ReturnType<typeof useVerdict>;
