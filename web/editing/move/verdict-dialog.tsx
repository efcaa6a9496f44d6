import { useEffect, useState } from "react";
import type { Detail } from "#shared/api.ts";
import type { Work } from "#shared/review.ts";
import { CodeSize } from "#web/issue/code-size.tsx";
import { openIssue } from "#web/issue/open-issue.tsx";
import type { IssueRow } from "#web/live/store.ts";
import { Button } from "#web/ui/button.tsx";
import { Dialog, DialogActions } from "#web/ui/dialog.tsx";
import { Failure, Notice } from "#web/ui/notice.tsx";
import { TextArea } from "#web/ui/text-area.tsx";
import { toast } from "#web/ui/toast.tsx";
import { AttributionChoice } from "./attribution.tsx";
import { transitionName } from "./transition.ts";
import { useMoveForm } from "./use-move-form.ts";

export interface Verdict {
  row: IssueRow;
  detail: Detail;
  work?: Work;
  choice: "approve" | "reject";
  /** td's request for an attribution. */
  refusal?: Error;
  /** Runs just before the verdict is sent. */
  beforeWrite: () => Promise<void>;
}

const ignore = () => {};

export function VerdictDialog(props: Verdict & { onDone: (moved: boolean) => void }) {
  const { row, detail, work, choice, refusal, beforeWrite, onDone } = props;
  // The dialog does not show the work, so newer work never counts as read here. The panel takes over the reason.
  const version = { seen: detail.seen, unread: [], handoffIsNew: false, acknowledge: ignore, finish: ignore };
  const form = useMoveForm(row, detail, version, { beforeWrite, onDone: () => onDone(true) });
  const { write, settled, reason, reasonBox, attribution, setAttribution } = form;
  const submit = () => form.choose(choice);
  const rejecting = choice === "reject";

  // A verdict that is on its way may still be saved, so the dialog only hides until that is known.
  const [closed, setClosed] = useState(false);
  const close = () => setClosed(true);
  useEffect(() => {
    if (!closed || write.pending || write.saved) return;
    if (write.error) toast(`${row.id}: ${write.error.message}`);
    onDone(false);
  });

  function look(): void {
    close();
    openIssue(row);
  }

  if (closed) return null;
  return (
    <Dialog title={`${transitionName(choice)} ${row.id}`} onClose={close}>
      <div className="flex flex-col gap-2.5">
        <p className="font-medium">{row.title}</p>
        {work && <CodeSize issue={row} work={work} onLeave={close} />}
        {refusal && !write.error && <Notice tone="warning">{refusal.message}</Notice>}
        {(refusal || form.showOptions) && <AttributionChoice value={attribution} onChange={setAttribution} />}
        <TextArea
          ref={reasonBox}
          label="Reason"
          className="min-h-16"
          placeholder={rejecting ? "What must change? The agent reads this." : "Reason"}
          value={reason.text}
          onChange={reason.set}
          onSubmit={submit}
        />
        <Failure error={write.error} />
      </div>
      <DialogActions>
        <Button variant="quiet" className="mr-auto" onClick={look}>
          Open the issue
        </Button>
        <Button onClick={close}>Cancel</Button>
        <Button once aria-disabled={!settled} variant={rejecting ? "danger" : "primary"} onClick={submit}>
          {transitionName(choice)}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
