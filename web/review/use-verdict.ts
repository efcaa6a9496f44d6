import { useEffect, useRef, useState } from "react";
import type { Detail } from "#shared/api.ts";
import { unsentAnswers } from "#web/editing/drafts.ts";
import { type Choice, useMoveForm } from "#web/editing/move/use-move-form.ts";
import { useOpenIssue } from "#web/issue/open-issue.tsx";
import type { SeenVersion } from "#web/issue/seen-version.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { useShortcuts } from "#web/ui/shortcuts.ts";
import { beginsWord } from "#web/ui/stray-typing.ts";
import { toast } from "#web/ui/toast.tsx";
import { announceRejection } from "./nudge.tsx";

/** The review screen's form, which its keys, its footer and its answer boxes share. */
export function useVerdict(issue: IssueRef, detail: Detail, version: SeenVersion, moveOn: () => void) {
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

  const form = useMoveForm(issue, detail, version, { showsDrafts: true, onChoose, onDone });

  function approveByKey(): void {
    typing.current ??= beginsWord("a").finally(() => {
      typing.current = undefined;
    });
    void form.choose("approve");
  }

  const { reasonBox, showOptions, lastChoice } = form;
  // Once td has asked who reviewed, the reason belongs to the approval, until `r` is pressed.
  const [approving, setApproving] = useState(false);
  useEffect(() => setApproving(showOptions && lastChoice === "approve"), [showOptions, lastChoice]);

  function giveReason() {
    setApproving(false);
    const box = reasonBox.current;
    box?.focus();
    box?.setSelectionRange(box.value.length, box.value.length);
  }
  // Beside another issue's panel, a key would be ambiguous.
  const listening = useOpenIssue() === undefined && detail.issue.status === "in_review" && !detail.issue.deleted_at;
  useShortcuts(
    "Review",
    listening
      ? [
          { keys: ["a"], label: "Approve, and open the next", run: approveByKey },
          { keys: ["r"], label: "Give a reason to reject", run: giveReason },
        ]
      : [],
  );

  return { ...form, approving };
}

export type VerdictState = ReturnType<typeof useVerdict>;
