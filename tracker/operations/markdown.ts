import type { Issue } from "#shared/td.ts";
import type { FieldInput } from "#tracker/rules/fields.ts";
import { Refusal } from "#tracker/rules/refusal.ts";

/** td's Markdown format: a `##` heading per issue, a list of fields, then the description. It holds no history. */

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
  return ["# Issues Export", ...sections].join("\n\n");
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

export function parseMarkdown(text: string): FieldInput[] {
  const sections = text.split(/^##[^\S\r\n]+/m).slice(1);
  if (sections.length === 0)
    throw new Refusal("invalid", "found no issue: each needs a heading such as '## Fix the login form'");
  return sections.map(parseSection);
}
