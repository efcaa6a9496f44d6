import type { Issue } from "#shared/td.ts";
import { parseDay } from "#tracker/rules/days.ts";
import { blankIssue, checkFields, type FieldInput } from "#tracker/rules/fields.ts";
import { Refusal } from "#tracker/rules/refusal.ts";
import { freshId } from "./ids.ts";
import { activeApproval, findIssue, getIssue, recordAction, saveIssue, writeLog } from "./records.ts";
import { updateSession } from "./sessions.ts";
import type { Change, View } from "./view.ts";

export { type FieldInput, isShortTitle } from "#tracker/rules/fields.ts";
export { cutTypePrefix, spell, splitList } from "#tracker/rules/words.ts";
export { parseDay };

function parentFor(view: View, childId: string, typed: string): string | null {
  if (!typed) return null;
  const parent = getIssue(view, typed, "parent issue");
  const line = new Set([parent.id]);
  for (const id of line) {
    const above = findIssue(view, id)?.parent_id;
    if (above) line.add(above);
  }
  if (line.has(childId))
    throw new Refusal("invalid", `cannot put ${childId} under ${parent.id}: it would be its own ancestor`);
  return parent.id;
}

function fieldsFor(view: View, id: string, input: FieldInput): Partial<Issue> {
  // The CLI only warns about a short title.
  const { titles } = view.config;
  const fields = checkFields(input, view.caller.door === "cli" ? { ...titles, min: 1 } : titles);
  return input.parent_id === undefined ? fields : { ...fields, parent_id: parentFor(view, id, input.parent_id) };
}

export function createIssue(change: Change, input: FieldInput): Issue {
  const id = freshId(change.store.issues, "td-", 6);
  const issue = {
    ...blankIssue(id, change.now),
    ...fieldsFor(change, id, { ...input, title: input.title ?? "" }),
    creator_session: change.session.id,
    created_branch: change.caller.checkout?.branch ?? null,
  };
  change.store.issues.put(issue);
  recordAction(change, "create", { type: "issue", id, after: issue });
  return issue;
}

export function updateIssue(change: Change, id: string, input: FieldInput): Issue {
  const fields = fieldsFor(change, findIssue(change, id)?.id ?? id, input);
  const issue = getIssue(change, id);
  const putOffAgain =
    change.caller.door === "cli" && issue.defer_until && (fields.defer_until ?? "") > issue.defer_until;
  return saveIssue(change, issue, { ...fields, defer_count: issue.defer_count + (putOffAgain ? 1 : 0) });
}

/** An empty day clears the date. */
export function setDate(change: Change, id: string, field: "defer_until" | "due_date", typed: string): Issue {
  const day = typed && parseDay(typed);
  const issue = updateIssue(change, id, { [field]: day });
  const [set, cleared] =
    field === "due_date" ? ["Due date set:", "Due date cleared"] : ["Deferred until", "Deferral cleared"];
  writeLog(change, issue.id, day ? `${set} ${day}` : cleared);
  return issue;
}

export function deleteIssue(change: Change, id: string): Issue {
  return saveIssue(change, getIssue(change, id), { deleted_at: change.now }, "delete");
}

export function restoreIssue(change: Change, id: string): Issue {
  return saveIssue(change, getIssue(change, id), { deleted_at: null }, "restore");
}

export function setFocus(change: Change, id: string | null): Issue | null {
  const issue = id ? getIssue(change, id) : null;
  updateSession(change, { focus: issue?.id ?? null });
  return issue;
}

/** An issue with all that belongs to it. */
export function issueDetail(view: View, id: string) {
  const { store } = view;
  const issue = getIssue(view, id);
  const own = { issue_id: issue.id };
  return {
    issue,
    logs: store.logs.of(issue.id),
    comments: store.comments.all(own),
    handoff: store.handoffs.latest(issue.id),
    dependencies: store.dependencies.all(own),
    dependents: store.dependencies.all({ depends_on_id: issue.id }),
    reviews: store.reviews.all(own),
    approval: activeApproval(view, issue.id),
    files: store.files.all(own),
    start: store.starts.find(own),
  };
}

export type IssueDetail = ReturnType<typeof issueDetail>;
