import { hasCode } from "#web/live/api-error.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { Button } from "#web/ui/button.tsx";
import { ask } from "#web/ui/confirm.tsx";
import { Dialog, DialogActions } from "#web/ui/dialog.tsx";
import { trackProgress } from "#web/ui/progress.tsx";
import { toast } from "#web/ui/toast.tsx";
import { plural } from "#web/ui/words.tsx";
import { IssueNames } from "./issue-names.tsx";

export interface Outcome<Item, Result> {
  done: Array<Item & { result: Result }>;
  refused: Array<Item & { error: unknown }>;
}

/** Starts `act` for every item, showing progress. It must wait for its turn, and then heed `stopped`. */
export async function runBatch<Item extends IssueRef, Result>(
  items: Item[],
  act: (item: Item, stopped: AbortSignal) => Promise<Result>,
): Promise<Outcome<Item, Result>> {
  const outcome: Outcome<Item, Result> = { done: [], refused: [] };
  const { step, stopped } = trackProgress(items.length);
  await Promise.all(
    items.map(async (item) => {
      try {
        const result = await act(item, stopped);
        outcome.done.push({ ...item, result });
      } catch (error) {
        outcome.refused.push({ ...item, error });
      }
      step();
    }),
  );
  return outcome;
}

/** Says why each issue was left as it was: in a toast for an action on one issue, and otherwise in a list. */
export function reportRefusals({ done, refused }: Outcome<IssueRef, unknown>, until?: AbortSignal): void {
  const notes = refused.map(({ error, ...issue }) => ({ ...issue, note: error instanceof Error ? error.message : "" }));
  const [first] = notes;
  if (!first) return;
  const total = done.length + refused.length;
  const isPartly = refused.some(({ error }) => hasCode(error, "partly_saved"));
  if (total === 1) {
    toast(isPartly ? first.note : `${first.id} was not changed. ${first.note}`, { failure: true, until });
    return;
  }
  void ask<void>((close) => (
    <Dialog
      wide
      title={`${notes.length} of ${plural(total, "issue")} not ${isPartly ? "fully " : ""}changed`}
      onClose={close}
    >
      <IssueNames issues={notes} />
      <DialogActions>
        <Button data-autofocus onClick={() => close()}>
          Close
        </Button>
      </DialogActions>
    </Dialog>
  ));
}

export const nameIssues = (issues: IssueRef[]) =>
  issues.length === 1 ? (issues[0]?.id ?? "") : plural(issues.length, "issue");
