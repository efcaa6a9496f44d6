import { Check, SlidersHorizontal, Undo2 } from "lucide-react";
import { useState } from "react";
import type { Detail } from "#shared/api.ts";
import { describeDifferences } from "#shared/seen.ts";
import type { IssueRef } from "#web/live/request.ts";
import { Button, type ButtonProps } from "#web/ui/button.tsx";
import { Failure, Notice } from "#web/ui/notice.tsx";
import { TextArea } from "#web/ui/text-area.tsx";
import { AttributionChoice } from "./attribution.tsx";
import type { Reading } from "./reading.ts";
import { isTransition, transitionName } from "./transition.ts";
import { type Choice, useDecision } from "./use-decision.ts";

const LOOKS: Partial<Record<Choice, ButtonProps>> = {
  approve: { variant: "primary", icon: Check },
  reject: { variant: "danger", icon: Undo2 },
  approved: { variant: "primary", children: "Record approval" },
  changes_requested: { variant: "danger", children: "Record changes requested" },
  start: { title: "Claims the issue for the browser, so that no agent can start it" },
};

/** Exactly the transitions that td offers for an issue, with one box for the reason. */
export function DecisionControls({ issue, detail, reading }: { issue: IssueRef; detail: Detail; reading: Reading }) {
  const { mutation, reason, reasonBox, attribution, setAttribution, showOptions, setShowOptions } = useDecision(
    issue,
    detail,
    reading,
  );
  const [recordOnly, setRecordOnly] = useState(false);
  const inReview = detail.issue.status === "in_review";
  const recording = inReview && showOptions && recordOnly;
  const offered = detail.issue.available_transitions?.filter(isTransition) ?? [];
  const choices: Choice[] = recording ? ["approved", "changes_requested"] : offered;
  const lastWasRejection = mutation.isError && mutation.variables === "reject";

  return (
    <div className="flex flex-col gap-2">
      {inReview && reading.unread.length > 0 && (
        <Notice tone="warning" action={<Button onClick={() => reading.acknowledge()}>I have read it</Button>}>
          Changed since you opened this: {describeDifferences(reading.unread)}.
        </Notice>
      )}
      <TextArea
        ref={reasonBox}
        label="Reason"
        placeholder={recording ? "Summary of the review" : inReview ? "Reason (needed to reject)" : "Reason (optional)"}
        value={reason.text}
        onChange={reason.set}
        onSubmit={lastWasRejection ? () => mutation.mutate("reject") : undefined}
      />
      {inReview && showOptions && (
        <div className="flex flex-col gap-1.5 rounded-md bg-subtle p-2.5">
          <AttributionChoice value={attribution} onChange={setAttribution} />
          <label className="flex items-center gap-1.5">
            <input type="checkbox" checked={recordOnly} onChange={(event) => setRecordOnly(event.target.checked)} />
            Record only: leave the issue in review
          </label>
        </div>
      )}
      <Failure error={mutation.error} />
      <div className="flex flex-wrap gap-2">
        {choices.map((choice) => (
          <Button key={choice} once onClick={() => mutation.isPending || mutation.mutate(choice)} {...LOOKS[choice]}>
            {LOOKS[choice]?.children ?? transitionName(choice)}
          </Button>
        ))}
        {inReview && (
          <Button
            variant="quiet"
            icon={SlidersHorizontal}
            className="ml-auto"
            aria-expanded={showOptions}
            onClick={() => setShowOptions(!showOptions)}
          >
            Review options
          </Button>
        )}
      </div>
    </div>
  );
}
