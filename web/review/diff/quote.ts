import type { FileDiff } from "#shared/review.ts";
import { type Anchor, placeName } from "#shared/threads.ts";
import { blobOf } from "#web/issue/follow.ts";
import { quoteOf } from "#web/issue/follow-lines.ts";
import { type Line, numberOf } from "./lines.ts";

/** From chosen lines to a remark's place, or to text for the reason. */

const MAX_QUOTED_LINES = 30;
const SIGNS = { insert: "+", delete: "-", normal: " " };

/** In a fence that none of the lines can close. */
export function fenced(language: string, lines: string[]): string {
  const longest = (lines.join().match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return [fence + language, ...lines, fence].join("\n");
}

/** The lines that are still there, unless all were removed. With none, the whole file. */
export function anchorOf(file: FileDiff, lines: Line[]): Anchor {
  const removed = lines.length > 0 && lines.every(({ type }) => type === "delete");
  const own = lines.filter(({ type }) => removed || type !== "delete");
  const [from = 0, to = 0] = [own[0], own.at(-1)].map((line) => line && numberOf(line, removed ? "before" : "after"));
  const quote = quoteOf(own.map(({ content }) => content));
  return { path: file.path, from, to, removed, quote, blob: from ? blobOf(file, removed) : "", digest: "" };
}

export function asMarkdown(file: FileDiff, lines: Line[]): string {
  const quoted = lines.slice(0, MAX_QUOTED_LINES).map(({ type, content }) => SIGNS[type] + content.slice(0, 300));
  if (lines.length > MAX_QUOTED_LINES) quoted.push(" …");
  return `${placeName(anchorOf(file, lines))}\n${fenced("diff", quoted)}`;
}
