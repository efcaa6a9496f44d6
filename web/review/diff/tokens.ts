import hljs from "highlight.js/lib/common";
import { type ChangeData, type HunkTokens, markEdits, type TokenNode, tokenize } from "react-diff-view";
import { asHunk, editedLines } from "./lines.ts";

/** Highlighting is not linear in a line's length, so minified code goes without. */
const MAX_LINE_LENGTH = 1000;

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

export function tokensOf(path: string, changes: ChangeData[]): HunkTokens | null {
  if (changes.some(({ content }) => content.length > MAX_LINE_LENGTH)) return null;
  const extension = path.split(/[./]/).at(-1) ?? "";
  const language = hljs.getLanguage(extension) ? extension : "plaintext";

  // The viewer would pad the text with a blank line for every line above it, so it is numbered from 1 and moved back.
  const [before, after] = [firstLine(changes, "old") - 1, firstLine(changes, "new") - 1];
  const renumbered = changes.map((change) => renumber(change, before, after));
  const enhancers = [markEdits([asHunk(editedLines(renumbered))], { type: "line" })];
  const tokens = tokenize([asHunk(renumbered)], { highlight: true, refractor: highlighter, language, enhancers });
  return { old: Array(before).concat(tokens.old), new: Array(after).concat(tokens.new) };
}

function firstLine(changes: ChangeData[], side: "old" | "new"): number {
  const first = changes.find(({ type }) => type !== (side === "old" ? "insert" : "delete"));
  if (first?.type !== "normal") return first?.lineNumber ?? 1;
  return side === "old" ? first.oldLineNumber : first.newLineNumber;
}

function renumber(change: ChangeData, before: number, after: number): ChangeData {
  if (change.type !== "normal") {
    return { ...change, lineNumber: change.lineNumber - (change.type === "insert" ? after : before) };
  }
  return { ...change, oldLineNumber: change.oldLineNumber - before, newLineNumber: change.newLineNumber - after };
}
