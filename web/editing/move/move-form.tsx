import { Check, SlidersHorizontal, Undo2 } from "lucide-react";
import { useState } from "react";
import type { Detail } from "#shared/api.ts";
import { describeDifferences } from "#shared/issue-version.ts";
import { useUnsentCount } from "#web/editing/remarks.ts";
import type { SeenVersion } from "#web/issue/seen-version.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { Button, type ButtonProps, IconButton } from "#web/ui/button.tsx";
import { Kbd } from "#web/ui/kbd.tsx";
import { Failure, Notice } from "#web/ui/notice.tsx";
import { TextArea } from "#web/ui/text-area.tsx";
import { plural } from "#web/ui/words.tsx";
import { ApproveElsewhere } from "./approve-elsewhere.tsx";
import { AttributionChoice } from "./attribution.tsx";
import { RELEASE_HINT } from "./release.ts";
import { isTransition, transitionName } from "./transition.ts";
import { type Choice, type MoveFormState, useMoveForm } from "./use-move-form.ts";

const LOOKS: Partial<Record<Choice, ButtonProps>> = {
  approve: { variant: "primary", icon: Check },
  reject: { variant: "danger", icon: Undo2 },
  approved: { variant: "primary", children: "Record approval" },
  changes_requested: { variant: "danger", children: "Record changes requested" },
  start: { title: "Claims the issue for the browser, so that no agent can start it" },
  release: { title: RELEASE_HINT },
};

interface ControlsProps {
  issue: IssueRef;
  detail: Detail;
  version: SeenVersion;
}

/** Exactly the transitions that td offers for an issue, with one box for the reason. */
export function MoveControls(props: ControlsProps) {
  return <MoveForm {...props} form={useMoveForm(props.issue, props.detail, props.version)} />;
}

interface FormProps extends ControlsProps {
  form: MoveFormState;
  /** What Ctrl/Cmd-Enter in the reason box does. */
  sends?: Choice;
  /** Keys to show on the buttons; the caller makes them work. */
  keys?: Partial<Record<Choice, string>>;
}

export function MoveForm({ issue, detail, version, form, sends, keys }: FormProps) {
  const { choose, settled, isHeld, write, lastChoice, reason, reasonBox } = form;
  const { attribution, setAttribution, showOptions, setShowOptions } = form;
  const [recordOnly, setRecordOnly] = useState(false);
  const remarks = useUnsentCount(issue);
  const inReview = detail.issue.status === "in_review";
  const recording = inReview && showOptions && recordOnly;
  const offered: Choice[] = detail.issue.available_transitions?.filter(isTransition) ?? [];
  if (detail.issue.status === "in_progress" && offered.includes("block")) offered.push("release");
  const choices: Choice[] = recording ? ["approved", "changes_requested"] : offered;
  const lastWasRejection = write.error && lastChoice === "reject";
  const sent = recording ? undefined : (sends ?? (lastWasRejection ? "reject" : undefined));

  return (
    <div className="flex flex-col gap-2">
      {inReview && version.unread.length > 0 && (
        <Notice tone="warning" action={<Button onClick={() => version.acknowledge()}>I have read it</Button>}>
          Changed since you opened this: {describeDifferences(version.unread)}.
        </Notice>
      )}
      <TextArea
        ref={reasonBox}
        label="Reason"
        placeholder={
          recording
            ? "Summary of the review"
            : inReview && remarks === 0
              ? "Reason (needed to reject)"
              : "Reason (optional)"
        }
        value={reason.text}
        onChange={reason.set}
        onSubmit={sent && (() => choose(sent))}
      />
      {inReview && remarks > 0 && (
        <p className="text-muted text-xs">{plural(remarks, "remark")} will go with your verdict.</p>
      )}
      {inReview && showOptions && (
        <div className="flex flex-col gap-1.5 rounded-md bg-subtle p-2.5">
          <AttributionChoice value={attribution} onChange={setAttribution} />
          <label className="flex items-center gap-1.5">
            <input type="checkbox" checked={recordOnly} onChange={(event) => setRecordOnly(event.target.checked)} />
            Record only: leave the issue in review
          </label>
        </div>
      )}
      <Failure error={write.error} />
      {inReview && !offered.includes("approve") && <ApproveElsewhere issue={issue} />}
      <div className="flex flex-wrap gap-2">
        {choices.map((choice) => (
          <Button
            key={choice}
            once
            aria-disabled={!settled || isHeld(choice)}
            onClick={() => choose(choice)}
            {...LOOKS[choice]}
          >
            {LOOKS[choice]?.children ?? transitionName(choice)}
            {keys?.[choice] && (
              <span aria-hidden className="flex pointer-coarse:hidden max-sm:hidden">
                <Kbd keys={keys[choice]} />
              </span>
            )}
          </Button>
        ))}
        {inReview && (
          <IconButton
            icon={SlidersHorizontal}
            label="Review options"
            className="ml-auto"
            aria-expanded={showOptions}
            onClick={() => setShowOptions(!showOptions)}
          />
        )}
      </div>
    </div>
  );
}
