import { messageOf } from "#shared/node/failure.ts";
import type { Issue } from "#shared/td.ts";
import type { FieldInput } from "#tracker/rules/fields.ts";
import { Refusal } from "#tracker/rules/refusal.ts";
import { fieldsFor } from "./issues.ts";
import type { View } from "./project.ts";

/** td's Markdown format: a `##` heading per issue, a list of fields, then the description. It holds no history. */

const EXPORT_TITLE = "# Issues Export";

export function exportMarkdown(issues: Issue[]): string {
  const sections = issues.map(({ id, title, status, type, priority, points, labels, description }) => {
    const fields = Object.entries({
      Status: status,
      Type: type,
      Priority: priority,
      Points: points,
      Labels: labels.join(", "),
    });
    const list = fields.flatMap(([name, value]) => (value ? `- ${name}: ${value}` : []));
    return [`## ${id}: ${title}`, list.join("\n"), description].filter(Boolean).join("\n\n");
  });
  return [EXPORT_TITLE, ...sections].join("\n\n");
}

function parseSection(section: string): FieldInput {
  const [heading = "", ...lines] = section.split(/\r\n?|\n/);
  const fields = new Map<string, string>();
  const description = lines.filter((line) => {
    const [, name, value = ""] = /^-\s(Status|Type|Priority|Points|Labels):(.*)$/.exec(line) ?? [];
    if (!name || fields.has(name)) return true;
    fields.set(name, value.trim());
    return false;
  });
  return {
    title: heading.replace(/^td-\w+:\s/, "").trim(),
    description: description.join("\n").trim(),
    type: fields.get("Type"),
    priority: fields.get("Priority"),
    points: Number(fields.get("Points") ?? 0),
    labels: [fields.get("Labels") ?? ""],
  };
}

const HEADING = /^##[^\S\r\n]+/gm;
const CODE_OR_HEADING = new RegExp(`^(\`\`\`|~~~)[^]*?^\\1|${HEADING.source}`, "gm");
/** In an export, an issue's heading has its id or its fields. Any other is part of a description. */
const EXPORTED_HEADING = new RegExp(`${HEADING.source}(?=td-\\w+:\\s|.*\\s+-\\s(?:Status|Type|Priority):)`, "gm");

export function parseMarkdown(text: string): FieldInput[] {
  const form = text.startsWith(EXPORT_TITLE) ? EXPORTED_HEADING : CODE_OR_HEADING;
  const headings = [...text.matchAll(form)].filter(([found]) => found.startsWith("#"));
  if (headings.length === 0)
    throw new Refusal("invalid", "found no issue: each needs a heading such as '## Fix the login form'");
  return headings.map(({ index, 0: marks }, place) =>
    parseSection(text.slice(index + marks.length, headings[place + 1]?.index)),
  );
}

/** Names the first that could not be created. */
export function checkDrafts(view: View, drafts: FieldInput[]): void {
  for (const [index, draft] of drafts.entries()) {
    try {
      fieldsFor(view, "", draft);
    } catch (error) {
      const item = `item ${index + 1} ("${draft.title?.slice(0, 40)}")`;
      throw new Refusal("invalid", `nothing was imported: ${item}, ${messageOf(error)}`);
    }
  }
}
