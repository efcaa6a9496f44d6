import { isDeepStrictEqual } from "node:util";
import type { Project } from "#server/projects/project.ts";
import { textDigest } from "#server/writes/seen.ts";
import { type Write, writeIssue } from "#server/writes/write.ts";
import type { EditResult } from "#shared/api.ts";
import { FIELD_NAMES, type Field, fieldsOf, mergeLabels, pick, toIssueId, type Values } from "#shared/edits.ts";
import type { Consent, EditRequest } from "#shared/inputs.ts";
import { Failure } from "#shared/node/failure.ts";
import type { Issue } from "#shared/td.ts";

/** td drops a recorded approval when one of these changes, or a dependency does. */
const APPROVED_FIELDS: Field[] = ["title", "description", "type", "priority", "parent_id", "minor"];

export function requireConsent({ id, active_review }: Issue, { voidApproval }: Consent): void {
  if (active_review && !voidApproval) {
    throw new Failure("voids_approval", `This would void the approval recorded on ${id}, so nothing was saved.`);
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
  for (let above = parent.parent_id; above && !visited.has(above); ) {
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
  throw new Failure("changed", `Nothing was saved: someone else has changed the ${names} of ${issue.id}.`);
}

export function editIssue(project: Project, id: string, request: EditRequest): Write<EditResult> {
  const { set, was, seen, addLabels, removeLabels } = request;
  let outcome: Pick<EditResult, "undo" | "text"> = { undo: null, text: {} };
  let sent = set;

  const write = writeIssue(project, id, {
    seen,
    async send(td, { issue }) {
      const wanted = { ...set };
      if (wanted.parent_id) {
        const parent = await findIssue(project, wanted.parent_id);
        await refuseCycle(project, issue.id, parent);
        wanted.parent_id = parent.id;
      }
      sent = stillToSet(issue, wanted, was);
      const fields = fieldsOf(sent);
      const labels = mergeLabels(issue.labels, request);
      const added = labels.filter((label) => !issue.labels.includes(label));
      const removed = issue.labels.filter((label) => !labels.includes(label));
      const relabelled = added.length + removed.length > 0;
      if (fields.length === 0 && !relabelled) return;
      if (fields.some((field) => APPROVED_FIELDS.includes(field))) requireConsent(issue, request);

      outcome = {
        undo: { set: pick(issue, fields), was: sent, addLabels: removed, removeLabels: added },
        text: { before: textDigest(issue), after: textDigest({ ...issue, ...sent }) },
      };
      await td.edit(issue.id, { ...sent, ...(relabelled && { labels }) });
    },
    landed: ({ issue }) =>
      isDeepStrictEqual(pick(issue, fieldsOf(sent)), sent) &&
      isDeepStrictEqual(new Set(mergeLabels(issue.labels, request)), new Set(issue.labels)),
  });
  return {
    send: async () => ({ ...(await write.send()), ...outcome }),
    async find(since) {
      const result = await write.find(since);
      const undo = { set: was, was: set, addLabels: removeLabels, removeLabels: addLabels };
      return result && { ...result, undo, text: {} };
    },
  };
}
