import { useEffect, useState } from "react";
import type { Detail } from "#shared/api.ts";
import { MoveForm } from "#web/editing/move/move-form.tsx";
import { useOpenIssue } from "#web/issue/open-issue.tsx";
import type { Reading } from "#web/issue/reading.ts";
import type { IssueRef } from "#web/live/request.ts";
import { Failure } from "#web/ui/notice.tsx";
import { useShortcuts } from "#web/ui/shortcuts.ts";
import type { VerdictState } from "./use-verdict.ts";

interface VerdictProps {
  issue: IssueRef;
  detail: Detail;
  reading: Reading;
  form: VerdictState;
  /** Whether the issue is in review. It stays mounted when that ends, since its own verdict ends it. */
  active: boolean;
}

export function Verdict({ issue, detail, reading, form, active }: VerdictProps) {
  const { choose, approveByKey, mutation, reason, reasonBox, showOptions } = form;
  // Once td has asked who reviewed, the reason belongs to the approval, until `r` is pressed.
  const [approving, setApproving] = useState(false);
  useEffect(() => setApproving(showOptions && mutation.variables === "approve"), [showOptions, mutation.variables]);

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
          { keys: ["a"], label: "Approve, and open the next", run: approveByKey },
          { keys: ["r"], label: "Give a reason to reject", run: giveReason },
        ]
      : [],
  );

  // A reason stays in view when someone else ends the review.
  const holdsText = reason.text !== "" && !detail.issue.deleted_at;
  if (!active && !mutation.isPending && !holdsText) return <Failure error={mutation.error} className="m-4" />;
  const offered = detail.issue.available_transitions ?? [];
  return (
    <footer
      data-quotes={active ? "" : undefined}
      data-verdict
      className="sticky bottom-0 z-20 order-last shrink-0 border-t bg-surface px-4 py-3 @4xl:px-5"
    >
      <MoveForm
        {...{ issue, detail, reading, form }}
        sends={active ? (approving ? "approve" : "reject") : undefined}
        keys={approving ? { approve: "mod+Enter" } : { approve: "a", reject: reason.text ? "mod+Enter" : "r" }}
      />
      {active && !offered.includes("approve") && !mutation.error && (
        <button type="button" className="link mt-2 text-xs" onClick={() => choose("approve")}>
          Try to approve anyway, and see td's reason
        </button>
      )}
    </footer>
  );
}
