import type { EditResult } from "#shared/api.ts";
import { type Edit, fieldsOf, mergeLabels, pick, type Values } from "#shared/edits.ts";
import type { EditRequest } from "#shared/inputs.ts";
import { send } from "#web/live/client.ts";
import { rowOf } from "#web/live/hooks.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { optimistically } from "#web/live/optimistic.ts";
import { useLive } from "#web/live/store.ts";
import { inTurn } from "./turns.ts";

/** An issue with the values that the user had in front of them. A row is one. */
export type Editable = IssueRef & Values;

/** Only what differs, each field with the value that it replaces. Nothing, if nothing differs. */
export function toRequest(
  seen: Editable,
  { set = {}, addLabels = [], removeLabels = [] }: Edit,
): EditRequest | undefined {
  const fields = fieldsOf(set).filter((field) => set[field] !== seen[field]);
  if (fields.length + addLabels.length + removeLabels.length === 0) return undefined;
  return { set: pick(set, fields), was: pick(seen, fields), addLabels, removeLabels };
}

/** Shows the edit at once and sends it in its turn, unless `stopped` has aborted by then. */
export function sendEdit(issue: IssueRef, request: EditRequest, stopped?: AbortSignal): Promise<EditResult> {
  const labels = mergeLabels(rowOf(useLive.getState(), issue)?.labels ?? [], request);
  const write = () => send("PATCH /projects/:project/issues/:id", { params: issue, body: request });
  return optimistically(issue, { ...request.set, labels }, inTurn(issue.project, write, stopped));
}
