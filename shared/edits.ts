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
