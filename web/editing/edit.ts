import type { EditResult } from "#shared/api.ts";
import { type Edit, FIELD_NAMES, fieldsOf } from "#shared/edits.ts";
import type { IssueVersion } from "#shared/issue-version.ts";
import { hasCode } from "#web/live/api-error.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { toast } from "#web/ui/toast.tsx";
import { nameIssues, reportRefusals, runBatch } from "./batch.tsx";
import { confirmVoiding, withConsent } from "./consent.tsx";
import { type Editable, sendEdit, toRequest } from "./send-edit.ts";
import { type IssueEdit, remember, type Step, takeBack } from "./undo.ts";

const undoOf = ({ project, id }: IssueRef, result?: EditResult): IssueEdit[] =>
  result?.undo ? [{ project, id, request: result.undo }] : [];

function describe(edits: IssueEdit[]): string {
  const names = edits.flatMap(({ request: { set = {}, addLabels = [], removeLabels = [] } }) => [
    ...fieldsOf(set).map((field) => FIELD_NAMES[field]),
    ...(addLabels.length + removeLabels.length > 0 ? ["labels"] : []),
  ]);
  return `the ${new Intl.ListFormat("en").format(new Set(names))} of ${nameIssues(edits)}`;
}

async function offerUndo(undoing: Step["edits"]): Promise<void> {
  const step = remember(undoing);
  const edits = await undoing;
  const action = { label: "Undo", run: () => undo(step) };
  if (edits.length > 0) toast(`Changed ${describe(edits)}.`, { action });
}

/** Asks once about all the approvals at stake, and accounts for every refusal. */
async function sendAll(edits: IssueEdit[], { onlyIn, retried }: { onlyIn?: string; retried?: AbortSignal }) {
  const first = await runBatch(edits, (edit, stopped) => {
    if (onlyIn && edit.project !== onlyIn) throw new Error("The parent is in another project.");
    return sendEdit(edit, edit.request, stopped);
  });
  const approved = first.refused.filter(({ error }) => hasCode(error, "voids_approval"));
  const agreed = approved.length > 0 && (await confirmVoiding(approved)) ? approved : [];
  const second = await runBatch(agreed, (edit, stopped) =>
    sendEdit(edit, { ...edit.request, voidApproval: true }, stopped),
  );
  const done = [...first.done, ...second.done];
  const refused = [...first.refused.filter(({ error }) => !hasCode(error, "voids_approval")), ...second.refused];
  reportRefusals({ done, refused }, retried);
  return { undoing: done.flatMap((edit) => undoOf(edit, edit.result)), refused };
}

/**
 * Edits one issue, on screen at once, and offers to undo it. Throws a refusal, for the caller to show beside its
 * control. Gives false if the user chose to keep a recorded approval instead.
 */
export async function editIssue(issue: Editable, edit: Edit, seen?: IssueVersion): Promise<boolean> {
  const request = toRequest(issue, edit);
  if (!request) return true;
  const saving = withConsent(issue, (consent) => sendEdit(issue, { ...request, ...consent, seen }));
  void offerUndo(saving.catch(() => undefined).then((result) => undoOf(issue, result)));
  return (await saving) !== undefined;
}

/**
 * The same edit on any number of issues, in any projects, as one step to undo. It reports refusals itself.
 * An edit that names a parent holds `onlyIn` the parent's project.
 */
export function editIssues(issues: Editable[], edit: Edit, onlyIn?: string): Promise<void> {
  const edits = issues.flatMap((seen) => {
    const request = toRequest(seen, edit);
    return request ? [{ project: seen.project, id: seen.id, request }] : [];
  });
  return offerUndo(sendAll(edits, { onlyIn }).then(({ undoing }) => undoing));
}

/** The issue has changed or gone since, so another try would end the same way. */
const isFinal = (error: unknown) => (["changed", "not_found", "invalid"] as const).some((code) => hasCode(error, code));

async function restore(edits: IssueEdit[], retried: AbortSignal): Promise<IssueEdit[]> {
  const { undoing: restored, refused } = await sendAll(edits, { retried });
  if (edits.length === 0) toast("There is no edit to undo.");
  if (restored.length > 0) toast(`Restored ${describe(restored)}.`);
  return refused.filter(({ error }) => !isFinal(error));
}

/** Takes a step back, by default the latest. A field that someone has changed since is left alone. */
export const undo = (step?: Step) => takeBack(restore, step);
