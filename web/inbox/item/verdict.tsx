import { useEffect, useState } from "react";
import type { Detail } from "#shared/api.ts";
import { DecisionForm } from "#web/issue/decision-controls.tsx";
import { useOpenIssue } from "#web/issue/open-issue.tsx";
import type { Reading } from "#web/issue/reading.ts";
import { type Choice, useDecision } from "#web/issue/use-decision.ts";
import type { IssueRef } from "#web/live/request.ts";
import { Failure } from "#web/ui/notice.tsx";
import { useShortcuts } from "#web/ui/shortcuts.ts";
import { toast } from "#web/ui/toast.tsx";
import { hasUnsentAnswer } from "./asks.ts";
import { forgetTicks } from "./criteria.tsx";
import { announceRejection } from "./nudge.tsx";

interface VerdictProps {
  issue: IssueRef;
  detail: Detail;
  reading: Reading;
  /** Whether the issue is in review. It stays mounted when that ends, since its own verdict ends it. */
  active: boolean;
  onDone: () => void;
}

export function Verdict({ issue, detail, reading, active, onDone }: VerdictProps) {
  function onChoose(choice: Choice) {
    // The boxes go when the issue closes, and the user would take their answer for sent.
    if (choice === "approve" && hasUnsentAnswer(issue))
      throw new Error("Nothing was approved: your answer has not been sent. Send it, or clear its box.");
  }
  function onDecided(choice: Choice) {
    if (choice === "reject") announceRejection(issue);
    else toast(choice === "approve" ? `Approved ${issue.id}.` : `Saved your verdict on ${issue.id}.`);
    forgetTicks(issue);
    onDone();
  }
  const decision = useDecision(issue, detail, reading, { onChoose, onDone: onDecided });
  const { mutation, reasonBox, showOptions } = decision;
  // Once td has asked who reviewed, the reason belongs to the approval, until `r` is pressed.
  const [approving, setApproving] = useState(false);
  useEffect(() => setApproving(showOptions && mutation.variables === "approve"), [showOptions, mutation.variables]);

  const approve = () => mutation.isPending || mutation.mutate("approve");
  function giveReason() {
    setApproving(false);
    const box = reasonBox.current;
    box?.focus();
    box?.setSelectionRange(box.value.length, box.value.length);
  }
  // Beside another issue's panel, a key would be ambiguous.
  const listening = useOpenIssue() === undefined && active;
  useShortcuts(
    "Review",
    listening
      ? [
          { keys: ["a"], label: "Approve, and open the next", run: approve },
          { keys: ["r"], label: "Give a reason to reject", run: giveReason },
        ]
      : [],
  );

  if (!active && !mutation.isPending) return <Failure error={mutation.error} className="m-4" />;
  const offered = detail.issue.available_transitions ?? [];
  return (
    <footer
      data-quotes
      data-verdict
      className="sticky bottom-0 z-20 order-last shrink-0 border-t bg-surface px-4 py-3 @4xl:px-5"
    >
      <DecisionForm
        {...{ issue, detail, reading, decision }}
        sends={approving ? "approve" : "reject"}
        keys={approving ? { approve: "mod+Enter" } : { approve: "a", reject: decision.reason.text ? "mod+Enter" : "r" }}
      />
      {!offered.includes("approve") && !mutation.error && (
        <button type="button" className="link mt-2 text-xs" onClick={approve}>
          Try to approve anyway, and see td's reason
        </button>
      )}
    </footer>
  );
}
