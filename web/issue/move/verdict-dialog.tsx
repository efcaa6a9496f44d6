import type { Detail } from "#shared/api.ts";
import { AttributionChoice } from "#web/issue/attribution.tsx";
import { openIssue } from "#web/issue/open-issue.tsx";
import { transitionName } from "#web/issue/transition.ts";
import { useDecision } from "#web/issue/use-decision.ts";
import type { IssueRow } from "#web/live/store.ts";
import { Button } from "#web/ui/button.tsx";
import { Dialog, DialogActions } from "#web/ui/dialog.tsx";
import { Failure, Notice } from "#web/ui/notice.tsx";
import { TextArea } from "#web/ui/text-area.tsx";

export interface Verdict {
  row: IssueRow;
  detail: Detail;
  choice: "approve" | "reject";
  /** td's request for an attribution. */
  refusal?: Error;
}

const ignore = () => {};

export function VerdictDialog(props: Verdict & { onDone: (moved: boolean) => void }) {
  const { row, detail, choice, refusal, onDone } = props;
  // The dialog does not show the work, so newer work never counts as read here. The panel takes over the reason.
  const reading = { seen: detail.seen, unread: [], handoffIsNew: false, acknowledge: ignore, finish: ignore };
  const { mutation, reason, reasonBox, attribution, setAttribution } = useDecision(row, detail, reading);
  const submit = () => mutation.isPending || mutation.mutate(choice, { onSuccess: () => onDone(true) });
  const rejecting = choice === "reject";

  function look(): void {
    onDone(false);
    openIssue(row);
  }

  return (
    <Dialog title={`${transitionName(choice)} ${row.id}`} onClose={() => onDone(false)}>
      <div className="flex flex-col gap-2.5">
        <p className="font-medium">{row.title}</p>
        {refusal && !mutation.error && <Notice tone="warning">{refusal.message}</Notice>}
        {refusal && <AttributionChoice value={attribution} onChange={setAttribution} />}
        <TextArea
          ref={reasonBox}
          label="Reason"
          className="min-h-16"
          placeholder={rejecting ? "What must change? The agent reads this." : "Reason"}
          value={reason.text}
          onChange={reason.set}
          onSubmit={submit}
        />
        <Failure error={mutation.error} />
      </div>
      <DialogActions>
        <Button variant="quiet" className="mr-auto" onClick={look}>
          Open the issue
        </Button>
        <Button onClick={() => onDone(false)}>Cancel</Button>
        <Button once variant={rejecting ? "danger" : "primary"} onClick={submit}>
          {transitionName(choice)}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
