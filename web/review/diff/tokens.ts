import hljs from "highlight.js/lib/common";
import { type HunkTokens, markEdits, pickRanges, type RangeTokenNode, type TokenNode, tokenize } from "react-diff-view";
import { codePointOf, MISLEADING } from "#shared/misleading.ts";
import { asHunk, editedLines, type Line, numberOf } from "./lines.ts";

/** Highlighting is not linear in a line's length, so minified code goes without. */
const MAX_LINE_LENGTH = 1000;
/** Nor is marking, in the number of marks. */
const MOST_MARKS = 200;
const TRAILING_SPACE = /(?<![ \t])[ \t]+$/g;

function toToken(node: Node): TokenNode {
  if (!(node instanceof Element)) return { type: "text", value: node.textContent };
  return { type: "element", className: node.className, children: Array.from(node.childNodes, toToken) };
}

/** The viewer asks a highlighter for a tree; highlight.js gives escaped markup. */
const highlighter = {
  highlight(code: string, language: string) {
    const template = document.createElement("template");
    template.innerHTML = hljs.highlight(code, { language }).value;
    return Array.from(template.content.childNodes, toToken);
  },
};

export interface Marking {
  search?: RegExp;
  /** For a file whose lines do not all end alike. */
  showsEndings: boolean;
}

type Side = "before" | "after";

/** Marks what a pattern finds. The token says what that was, for where it shows as nothing. */
function marks(lines: Line[], type: string, pattern: RegExp) {
  const on = (side: Side) =>
    lines.flatMap((line): RangeTokenNode[] => {
      const lineNumber = numberOf(line, side);
      if (!lineNumber) return [];
      const found = [...line.content.matchAll(pattern)].slice(0, MOST_MARKS);
      return found.map(({ index, 0: text }) => ({
        type,
        lineNumber,
        start: index,
        length: text.length,
        name: nameOf(text),
      }));
    });
  return pickRanges(on("before"), on("after"));
}

const nameOf = ([first = "", ...rest]: string) =>
  codePointOf(first) + (rest.length > 0 ? ` and ${rest.length} more` : "");
const MISLEADING_RUNS = new RegExp(`(?:${MISLEADING.source})+`, "gu");

function renumber(line: Line, before: number, after: number): Line {
  if (line.type !== "normal")
    return { ...line, lineNumber: line.lineNumber - (line.type === "insert" ? after : before) };
  return { ...line, oldLineNumber: line.oldLineNumber - before, newLineNumber: line.newLineNumber - after };
}

export function tokensOf(path: string, lines: Line[], { search, showsEndings }: Marking): HunkTokens {
  const isShort = lines.every(({ content }) => content.length <= MAX_LINE_LENGTH);
  const extension = path.split(/[./]/).at(-1) ?? "";
  const language = isShort && hljs.getLanguage(extension) ? extension : "plaintext";

  // The viewer would pad the text with a blank line for every line above it, so it is numbered from 1 and moved back.
  const above = (side: Side) => (lines.map((line) => numberOf(line, side)).find(Boolean) ?? 1) - 1;
  const [before, after] = [above("before"), above("after")];
  const renumbered = lines.map((line) => renumber(line, before, after));
  const changed = renumbered.filter(({ type }) => type !== "normal");
  const enhancers = [
    marks(renumbered, "misleading", MISLEADING_RUNS),
    marks(changed, "trailing", TRAILING_SPACE),
    ...(isShort ? [markEdits([asHunk(editedLines(renumbered))], { type: "line" })] : []),
    ...(search ? [marks(renumbered, "match", search)] : []),
  ];
  const tokens = tokenize([asHunk(renumbered)], { highlight: true, refractor: highlighter, language, enhancers });
  for (const line of changed) {
    const own =
      line.type === "insert"
        ? tokens.new[line.lineNumber - 1]
        : line.type === "delete" && tokens.old[line.lineNumber - 1];
    if (own && line.ending && (showsEndings || line.ending !== "CRLF")) own.push({ type: "ending", name: line.ending });
  }
  return { old: Array(before).concat(tokens.old), new: Array(after).concat(tokens.new) };
}
