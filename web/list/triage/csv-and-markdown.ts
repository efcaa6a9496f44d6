/** Rows of text as tables to paste elsewhere. The first row is the heading. Text stays text in both. */

/** A spreadsheet runs a cell that starts like a formula, even after spaces, unless an apostrophe leads. */
const asText = (cell: string) => (/^(\s*[=+\-@＝＋－＠]|[\t\r\n])/.test(cell) ? `'${cell}` : cell);

/** Where the separator is taken to be a semicolon or tab, what follows one starts a cell too. */
const asTextThroughout = (cell: string) => asText(cell).replace(/([;\t\r\n])(?=[ "]*[=+\-@＝＋－＠])/g, "$1'");

const toCsvCell = (cell: string) => (/[",;\t\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);

export function toCsv(rows: string[][]): string {
  return rows.map((cells) => `${cells.map(asTextThroughout).map(toCsvCell).join(",")}\r\n`).join("");
}

const toMarkdownCell = (cell: string) => cell.replace(/[\\`*_[\]<>|~&$]/g, "\\$&").replace(/\s*[\r\n]\s*/g, " ");

export function toMarkdownTable([heading = [], ...rows]: string[][]): string {
  const lines = [heading, heading.map(() => "---"), ...rows];
  return lines.map((cells) => `| ${cells.map(toMarkdownCell).join(" | ")} |\n`).join("");
}
