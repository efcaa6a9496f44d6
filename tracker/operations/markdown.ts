import type { Issue } from "#shared/td.ts";
import type { FieldInput } from "#tracker/rules/fields.ts";
import { parseMarkdown, type Section } from "#tracker/rules/markdown.ts";
import { Refusal } from "#tracker/rules/refusal.ts";
import { mustSpell } from "#tracker/rules/words.ts";
import { createIssue, updateIssue } from "./issues.ts";
import { findIssue, saveIssue } from "./records.ts";
import type { Change } from "./view.ts";

export { exportMarkdown } from "#tracker/rules/markdown.ts";

function inputOf({ title, description, fields }: Section): FieldInput {
  const points = fields.get("Points") ?? "";
  if (/\D/.test(points)) throw new Refusal("invalid", `invalid points: ${points} (use a number alone)`);
  const labels = [fields.get("Labels") ?? ""];
  return {
    title,
    description,
    type: fields.get("Type"),
    priority: fields.get("Priority"),
    points: Number(points),
    labels,
  };
}

function importSection(change: Change, section: Section, known?: Issue): Issue {
  const issue = known ? updateIssue(change, known.id, inputOf(section)) : createIssue(change, inputOf(section));
  const status = mustSpell("status", section.fields.get("Status") || issue.status);
  if (status === issue.status) return issue;
  return saveIssue(change, issue, { status, closed_at: status === "closed" ? change.now : null });
}

/** Known ids are skipped. With `force` they take the file's fields, and keep their history. */
export function importMarkdown(change: Change, text: string, force: boolean) {
  const sections = parseMarkdown(text);
  if (sections.length === 0)
    throw new Refusal("invalid", "found no issue: each needs a heading such as '## Fix the login form'");
  const imported: Issue[] = [];
  const skipped: string[] = [];
  for (const [index, section] of sections.entries()) {
    const known = section.id ? findIssue(change, section.id) : undefined;
    try {
      if (known && !force) skipped.push(known.id);
      else imported.push(importSection(change, section, known));
    } catch (error) {
      if (!(error instanceof Refusal) || error.kind !== "invalid") throw error;
      const item = `item ${index + 1} ("${section.title.slice(0, 40)}")`;
      throw new Refusal("invalid", `nothing was imported: ${item}, ${error.message}`);
    }
  }
  return { imported, skipped };
}
