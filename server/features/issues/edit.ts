import { isDeepStrictEqual } from "node:util";
import type { Project } from "#server/projects/project.ts";
import { textDigest } from "#server/writes/issue-version.ts";
import { type Write, writeIssue } from "#server/writes/write.ts";
import { ownChanges } from "#server/writes/written.ts";
import type { EditResult } from "#shared/api.ts";
import { FIELD_NAMES, type Field, fieldsOf, mergeLabels, pick, toIssueId, type Values } from "#shared/edits.ts";
import type { Consent, EditRequest } from "#shared/inputs.ts";
import { Failure } from "#shared/node/failure.ts";
import type { Issue } from "#shared/td.ts";

/** td drops a recorded approval when one of these changes, or a dependency does. */
const APPROVED_FIELDS: Field[] = ["title", "description", "type", "priority", "parent_id", "minor"];

export function requireConsent({ id, active_review }: Issue, { voidApproval }: Consent): void {
  if (active_review && !voidApproval) {
    throw new Failure("voids_approval", `This would void the approval recorded on ${id}.`);
  }
}

export const idOf = (project: Project, typed: string) => (project.replica.issues.has(typed) ? typed : toIssueId(typed));

/** The issue that a typed id names, read afresh. td would take a deleted one too. */
export async function findIssue(project: Project, typed: string): Promise<Issue> {
  const { issue } = await project.read(idOf(project, typed));
  if (issue.deleted_at) throw new Failure("not_found", `${issue.id} has been deleted.`);
  return issue;
}

/** td accepts parent cycles, so they are refused here. One that is already there only ends the walk. */
async function refuseCycle(project: Project, id: string, parent: Issue): Promise<void> {
  if (parent.id === id) throw new Failure("invalid", `${id} cannot be its own parent.`);
  const visited = new Set<string>();
  for (let above = parent.parent_id; above && !visited.has(above);) {
    if (above === id) throw new Failure("invalid", `${parent.id} is below ${id}, so it cannot be its parent.`);
    visited.add(above);
    above = project.replica.issues.has(above) ? (await project.read(above)).issue.parent_id : null;
  }
}

/** The part of `set` that td does not hold yet, provided that nobody else has changed those fields. */
function stillToSet(issue: Issue, set: Values, was: Values): Values {
  const fields = fieldsOf(set).filter((field) => issue[field] !== set[field]);
  const taken = fields.filter((field) => issue[field] !== was[field]);
  if (taken.length === 0) return pick(set, fields);
  const names = new Intl.ListFormat("en").format(taken.map((field) => FIELD_NAMES[field]));
  throw new Failure("changed", `Someone else has changed the ${names} of ${issue.id}.`);
}

const lacking = (labels: string[], others: string[]) => labels.filter((label) => !others.includes(label));

type Outcome = Pick<EditResult, "undo" | "text">;
const UNCHANGED: Outcome = { undo: null, text: {} };

function outcomeOf(before: Issue, after: Issue, set: Values): Outcome {
  const fields = fieldsOf(set).filter((field) => before[field] !== after[field]);
  const [addLabels, removeLabels] = [lacking(before.labels, after.labels), lacking(after.labels, before.labels)];
  if (fields.length + addLabels.length + removeLabels.length === 0) return UNCHANGED;
  return {
    undo: { set: pick(before, fields), was: pick(after, fields), addLabels, removeLabels },
    text: { before: textDigest(before), after: textDigest(after) },
  };
}

export function editIssue(project: Project, id: string, request: EditRequest): Write<EditResult> {
  const { was, seen } = request;
  const set = { ...request.set };
  if (set.parent_id) set.parent_id = idOf(project, set.parent_id);
  const isEdited = (issue: Issue) =>
    isDeepStrictEqual(pick(issue, fieldsOf(set)), set) &&
    isDeepStrictEqual(new Set(mergeLabels(issue.labels, request)), new Set(issue.labels));
  let outcome = UNCHANGED;

  const write = writeIssue(project, id, {
    seen,
    async send(td, { issue }) {
      if (set.parent_id) await refuseCycle(project, issue.id, await findIssue(project, set.parent_id));
      const values = stillToSet(issue, set, was);
      if (isEdited(issue)) return;
      if (fieldsOf(values).some((field) => APPROVED_FIELDS.includes(field))) requireConsent(issue, request);
      const labels = mergeLabels(issue.labels, request);
      outcome = outcomeOf(issue, { ...issue, ...values, labels }, set);
      const isRelabelled = !isDeepStrictEqual(new Set(labels), new Set(issue.labels));
      await td.edit(issue.id, { ...values, ...(isRelabelled && { labels }) });
    },
    landed: ({ issue }) => isEdited(issue),
  });
  return {
    send: async () => ({ ...(await write.send()), ...outcome }),
    async find(since) {
      const result = await write.find(since);
      if (!result) return undefined;
      // The request does not tell what the issue held already, and that is not the user's to undo.
      const changes = await ownChanges(project, result.detail.issue.id, since);
      const change = changes.find(({ before, after }) => !isEdited(before) && isEdited(after));
      return { ...result, ...(change ? outcomeOf(change.before, change.after, set) : UNCHANGED) };
    },
  };
}
