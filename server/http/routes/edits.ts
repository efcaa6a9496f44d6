import { z } from "zod";
import { createIssue } from "#server/features/issues/create.ts";
import { deleteIssue } from "#server/features/issues/delete.ts";
import { addDependency, removeDependency } from "#server/features/issues/dependencies.ts";
import { editIssue } from "#server/features/issues/edit.ts";
import { setFocus } from "#server/features/issues/focus.ts";
import type { Call } from "#server/http/call.ts";
import { seenSchema } from "#shared/api.ts";
import { fieldsOf } from "#shared/edits.ts";

const clearable = z
  .string()
  .nullable()
  .transform((value) => value || null);

/** Which values are allowed is for td to say. Strict, so that a status is refused and not just ignored. */
const valuesSchema = z
  .strictObject({
    title: z.string(),
    description: z.string(),
    acceptance: z.string(),
    type: z.string(),
    priority: z.string(),
    points: z.int(),
    parent_id: clearable,
    sprint: z.string(),
    minor: z.boolean(),
    due_date: clearable,
    defer_until: clearable,
  })
  .partial();

const labelsSchema = z.array(z.string().regex(/^[^,]+$/, "td cannot store a label that is empty or holds a comma."));
const consentSchema = z.object({ voidApproval: z.boolean().optional() });
const newIssueSchema = valuesSchema.extend({ title: z.string(), labels: labelsSchema.optional() });
const editSchema = consentSchema
  .extend({
    set: valuesSchema.default({}),
    was: valuesSchema.default({}),
    seen: seenSchema.optional(),
    addLabels: labelsSchema.optional(),
    removeLabels: z.array(z.string()).optional(),
  })
  .refine(({ set, was }) => fieldsOf(set).every((field) => field in was), "Each field in `set` needs one in `was`.");

export function create(call: Call) {
  return createIssue(call.project, call.body(newIssueSchema));
}

export function edit(call: Call) {
  return editIssue(call.project, call.id(), call.body(editSchema));
}

export function remove(call: Call) {
  return deleteIssue(call.project, call.id(), call.body(z.object({ seen: seenSchema })).seen);
}

export function link(call: Call) {
  return addDependency(call.project, call.id(), call.id("target"), call.body(consentSchema));
}

export function unlink(call: Call) {
  return removeDependency(call.project, call.id(), call.id("target"), call.body(consentSchema));
}

export function focus(call: Call) {
  return setFocus(call.project, call.body(z.object({ id: clearable })).id);
}
