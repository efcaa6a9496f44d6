import { moveBetween } from "#shared/moves.ts";
import { STATUSES } from "#shared/vocabulary.ts";
import { StatusIcon, statusLook } from "#web/issue/icons.tsx";
import { TRIAGE_LABELS_DRAFT } from "#web/live/draft-names.ts";
import { type IssueRef, refOf } from "#web/live/issue-ref.ts";
import type { IssueRow } from "#web/live/store.ts";
import { ask } from "#web/ui/confirm.tsx";
import { Dialog } from "#web/ui/dialog.tsx";
import { OptionList, type OptionListProps } from "#web/ui/option-list.tsx";
import { nameIssues } from "./batch.tsx";
import { CHOOSERS, type ChooserId } from "./choosers.tsx";
import { readDraft, writeDraft } from "./drafts.ts";
import { editIssues } from "./edit.ts";
import { warnIfJustMoved } from "./move/just-moved.ts";
import { moveIssues, needsVerdict } from "./move/move-issues.tsx";

/** A list in a dialog that names the issues it is for. */
export function choose(
  issues: Array<IssueRef & { title: string }>,
  list: Omit<OptionListProps, "onPick">,
): Promise<string | undefined> {
  return ask((answer) => (
    <Dialog bare title={`${list.label}: ${nameIssues(issues)}`} onClose={() => answer(undefined)}>
      <p className="truncate px-3 pt-2.5 text-muted text-xs">
        {nameIssues(issues)} {issues.length === 1 && issues[0]?.title}
      </p>
      <OptionList {...list} onPick={answer} />
    </Dialog>
  ));
}

export async function chooseField(id: ChooserId, issues: IssueRow[]): Promise<void> {
  const { editOf, ...list } = CHOOSERS[id](issues);
  const draft = { text: readDraft(TRIAGE_LABELS_DRAFT), set: (text: string) => writeDraft(TRIAGE_LABELS_DRAFT, text) };
  const value = await choose(issues, { ...list, draft: id === "labels" ? draft : undefined });
  if (value !== undefined) await editIssues(issues, editOf(value), id === "parent" ? refOf(value).project : undefined);
}

function hintFor(issues: IssueRow[], status: string): string {
  const moving = issues.filter((row) => row.status !== status);
  if (moving.length === 0) return "";
  if (moving.every((row) => !moveBetween(row.status, status))) return "td has no route there";
  return moving.every((row) => needsVerdict(row, status)) ? "Needs your review" : "";
}

export async function chooseStatus(issues: IssueRow[]): Promise<void> {
  // A move of several is asked about, with their names.
  if (issues.length === 1 && issues.some(warnIfJustMoved)) return;
  const options = STATUSES.map((status) => ({
    value: status,
    label: statusLook(status).name,
    icon: <StatusIcon status={status} />,
    hint: hintFor(issues, status),
    selected: issues.every((row) => row.status === status),
  }));
  // A stray Enter must move nothing.
  const status = await choose(issues, { label: "Status", options, initial: issues[0]?.status });
  if (status) await moveIssues(issues, status);
}
