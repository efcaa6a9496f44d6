const CODE_SPAN = /(?<!`)`[^`\n]+`(?!`)/g;
const QUOTED = /"[^"\n]*"|'[^'\s]*'/g;
/** A typed `\n` that begins a paragraph or an item of a list. */
const TYPED_BLOCK = /(?<!\\)\\n(?:\\n[^\s\\]|(?:[-*]|\d+\.) )/;
const TYPED_OR_KEPT = new RegExp(`${CODE_SPAN.source}|\\\\[\\\\n]`, "g");

/** Agents often pass `\n` in quotes, and the shell hands td those two characters. A text written so gets real ones. */
export function withLineEnds(text: string): string {
  const [firstLine = ""] = text.split("\n", 1);
  if (!TYPED_BLOCK.test(firstLine.replace(CODE_SPAN, "x").replace(QUOTED, "x"))) return text;
  return text.replace(TYPED_OR_KEPT, (found) => (found === "\\n" ? "\n" : found));
}

export const nonBlankLines = (text: string) =>
  withLineEnds(text)
    .split(/[\n\r]/)
    .filter((line) => line.trim());
