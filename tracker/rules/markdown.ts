import type { Issue } from "#shared/td.ts";

/** td's Markdown format: a `##` heading per issue, a list of fields, then the description. It holds no history. */

export interface Section {
  id?: string;
  title: string;
  fields: Map<string, string>;
  description: string;
}

const EXPORT_TITLE = "# Issues Export";
const HEADING = /^##\s+(?:(td-\w+):\s)?(.*)$/s;
const FIELD = /^-\s(Status|Type|Priority|Points|Labels):(.*)$/s;
const FENCE = /^\s*(`{3,}(?!.*`)|~{3,})/;
/** Where an exported issue begins. */
const EXPORTED_START = /(?=^## td-\w+: .*\n\n- Status: )/m;

/** An export indents the lines of a description that would be read as more. A space does not show in Markdown. */
const needsIndent = (line: string) => [HEADING, FIELD].some((form) => form.test(line.replace(/^ +/, "")));
const indent = (line: string) => (needsIndent(line) ? ` ${line}` : line);
const outdent = (line: string) => (needsIndent(line) ? line.replace(/^ /, "") : line);

const withPlainEnds = (text: string) => text.replace(/\r\n?/g, "\n");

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
    const body = withPlainEnds(description).split("\n").map(indent).join("\n");
    return [`## ${id}: ${title.replace(/[\r\n]+/g, " ")}`, list.join("\n"), body].filter(Boolean).join("\n\n");
  });
  return [EXPORT_TITLE, ...sections].join("\n\n");
}

/** The lines, each with whether it lies in a code fence. A fence that is never closed is none. */
function* linesOf(text: string): Generator<[line: string, isCode: boolean]> {
  const lines = text.split("\n");
  let codeEnd = -1;
  for (const [index, line] of lines.entries()) {
    const marks = index > codeEnd && FENCE.exec(line)?.[1];
    if (marks) {
      const closing = new RegExp(`^\\s*${marks}+\\s*$`);
      codeEnd = lines.findIndex((other, place) => place > index && closing.test(other));
    }
    yield [line, index <= codeEnd];
  }
}

/** Outside code, every heading begins an issue, and the first line that names a field gives it. */
export function parseMarkdown(source: string): Section[] {
  const text = withPlainEnds(source);
  const isExport = text.startsWith(EXPORT_TITLE);
  const sections: Section[] = [];
  // A fence that one description leaves open must not reach into the next.
  for (const part of isExport ? text.split(EXPORTED_START) : [text]) {
    for (const [line, isCode] of linesOf(part)) {
      const [, id, title] = (!isCode && HEADING.exec(line)) || [];
      const [, name, value = ""] = (!isCode && FIELD.exec(line)) || [];
      const section = sections.at(-1);
      if (title !== undefined) sections.push({ id, title: title.trim(), fields: new Map(), description: "" });
      else if (name && !section?.fields.has(name)) section?.fields.set(name, value.trim());
      else if (section) section.description += `${isExport && section.id ? outdent(line) : line}\n`;
    }
  }
  return sections.map((section) => ({ ...section, description: section.description.trim() }));
}
