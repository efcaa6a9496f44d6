import type { WriteResult } from "./api.ts";
import type { Seen } from "./seen.ts";
import type { Issue } from "./td.ts";

/** Edits, as the page asks for them and the server applies them. The page imports this file, so it is free of zod. */

export const FIELD_NAMES = {
  title: "title",
  description: "description",
  acceptance: "acceptance criteria",
  type: "type",
  priority: "priority",
  points: "points",
  parent_id: "parent",
  sprint: "sprint",
  minor: "minor flag",
  due_date: "due date",
  defer_until: "deferral",
} as const;

export type Field = keyof typeof FIELD_NAMES;
/** No parent and no date are null, as when they are read. */
export type Values = Partial<Pick<Issue, Field>>;

export interface Edit {
  set?: Values;
  /** Labels are added and removed, never set, so that an agent's survive. */
  addLabels?: string[];
  removeLabels?: string[];
}

export interface Consent {
  /** The user knows that a recorded approval will be lost. Without it, such a write answers `voids_approval`. */
  voidApproval?: boolean;
}

export interface EditRequest extends Edit, Consent {
  /** What the user saw in each field of `set`. If td now holds something else, nothing is saved. */
  was: Values;
  /** For an edit that a move is to follow: what that move depends on. */
  seen?: Seen;
}

export interface EditResult extends WriteResult {
  /** Takes back what really changed, if anything did. */
  undo: EditRequest | null;
  /** `Seen.text` just before the edit, and with this edit alone applied. */
  text: { before?: string; after?: string };
}

export type NewIssue = Values & { title: string; labels?: string[] };

export interface CreateResult {
  id: string;
  /** What could not be stored, although the issue exists. */
  warning?: string;
}

export const fieldsOf = (values: Values) => Object.keys(values) as Field[];

export function pick(values: Values, fields: Field[]): Values {
  return Object.fromEntries(fields.map((field) => [field, values[field]]));
}

export function mergeLabels(labels: string[], { addLabels = [], removeLabels = [] }: Edit): string[] {
  return [...new Set([...labels.filter((label) => !removeLabels.includes(label)), ...addLabels])];
}

/** Commas and line ends separate labels; a space inside one stays. */
export function toLabels(typed: string): string[] {
  return [...new Set(typed.split(/[,，、\r\n]/).map((label) => label.trim()))].filter(Boolean);
}

/** An id as people type or paste it: with or without `td-` or `#`, and in any case. */
export function toIssueId(typed: string): string {
  return `td-${typed
    .trim()
    .toLowerCase()
    .replace(/^#?(td-)?/, "")}`;
}

export const toOneLine = (typed: string) => typed.replace(/\s*[\r\n]\s*/g, " ").trim();
