import { useState } from "react";
import { placeName } from "#shared/threads.ts";
import type { OpenRemark, ReadyRemarks } from "#web/editing/remarks.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { Button } from "#web/ui/button.tsx";
import { ask } from "#web/ui/confirm.tsx";
import { Dialog, DialogActions } from "#web/ui/dialog.tsx";
import { plural } from "#web/ui/words.tsx";
import { confirmText } from "./questions.tsx";

/** What the user is asked about remarks before a verdict. */

/** For a rejection that is given where the remarks are not on screen. Throws on a no. */
export async function confirmRemarks({ id }: IssueRef, { request: { remarks = [] } }: ReadyRemarks): Promise<void> {
  const texts = remarks.map(({ anchor, text }) => `${placeName(anchor)}\n${text}`);
  if (texts.length > 0) await confirmText(`Send your remarks on ${id} too?`, texts, "Send them");
}

interface DialogProps {
  id: string;
  remarks: OpenRemark[];
  onAnswer: (followUps: number[] | undefined) => void;
}

function OpenRemarksDialog({ id, remarks, onAnswer }: DialogProps) {
  const [left, setLeft] = useState<number[]>([]);
  const chosen = remarks.map(({ number }) => number).filter((number) => !left.includes(number));
  const toggle = (number: number) =>
    setLeft(left.includes(number) ? left.filter((other) => other !== number) : [...left, number]);
  return (
    <Dialog
      wide
      title={`Approve ${id} over ${plural(remarks.length, "open remark")}?`}
      onClose={() => onAnswer(undefined)}
    >
      <p className="mb-2 text-muted">No agent works on an approved issue. The ticked remarks can become new issues.</p>
      {remarks.map(({ number, anchor, said: [text] }) => (
        <label key={number} className="-mx-1.5 flex cursor-pointer gap-2 rounded-md p-1.5 hover:bg-hover">
          <input
            type="checkbox"
            className="mt-0.5 size-3.5 shrink-0"
            checked={chosen.includes(number)}
            onChange={() => toggle(number)}
          />
          <span className="min-w-0">
            <span className="block font-mono text-muted text-xs">
              #{number} {placeName(anchor)}
            </span>
            <span className="line-clamp-3 whitespace-pre-wrap">{text}</span>
          </span>
        </label>
      ))}
      <DialogActions>
        <Button data-autofocus onClick={() => onAnswer(undefined)}>
          Cancel
        </Button>
        <Button once onClick={() => onAnswer([])}>
          Approve anyway
        </Button>
        <Button once variant="primary" disabled={chosen.length === 0} onClick={() => onAnswer(chosen)}>
          Approve and create {plural(chosen.length, "issue")}
        </Button>
      </DialogActions>
    </Dialog>
  );
}

/** Before an approval. Resolves with the remarks that are to become issues, and throws on a no. */
export async function askAboutRemarks({ id }: IssueRef, { open }: ReadyRemarks): Promise<OpenRemark[]> {
  if (open.length === 0) return [];
  const answer = await ask<number[] | undefined>((onAnswer) => (
    <OpenRemarksDialog {...{ id, onAnswer }} remarks={open} />
  ));
  if (!answer) throw new Error(`Nothing was approved: ${id} has ${plural(open.length, "open remark")}.`);
  return open.filter(({ number }) => answer.includes(number));
}
