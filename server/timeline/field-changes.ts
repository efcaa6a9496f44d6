import { readDay } from "#shared/days.ts";
import type { Issue } from "#shared/td.ts";
import { cut } from "#shared/text.ts";

const LONGEST_VALUE = 80;

const NAMES = {
  status: "status",
  title: "title",
  priority: "priority",
  type: "type",
  points: "points",
  labels: "labels",
  parent_id: "parent",
  sprint: "sprint",
  due_date: "due date",
  defer_until: "deferral",
  minor: "minor",
  description: "description",
  acceptance: "acceptance criteria",
} satisfies Partial<Record<keyof Issue, string>>;

type Field = keyof typeof NAMES;
type Fields = Partial<Pick<Issue, Field>>;

function inWords(field: Field, value: Fields[Field]): string {
  if (field === "minor") return value ? "yes" : "no";
  const text = Array.isArray(value) ? value.join(", ") : String(value || "");
  if (field === "due_date" || field === "defer_until") return readDay(text) ?? text;
  return field === "status" ? text.replace("_", " ") : text;
}

/** A sentence for each field that differs. */
export function fieldChanges(before: Fields, after: Fields): Map<Field, string> {
  const changes = new Map<Field, string>();
  for (const [field, name] of Object.entries(NAMES) as Array<[Field, string]>) {
    const [from, to] = [inWords(field, before[field]), inWords(field, after[field])];
    if (from === to) continue;
    const [old, now] = [cut(from, LONGEST_VALUE), cut(to, LONGEST_VALUE)];
    if (field === "description" || field === "acceptance") changes.set(field, `Edited the ${name}.`);
    else if (!to) changes.set(field, `Cleared ${name}, which was ${old}.`);
    else changes.set(field, from ? `Changed ${name} from ${old} to ${now}.` : `Set ${name} to ${now}.`);
  }
  return changes;
}
