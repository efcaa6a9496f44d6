import { withLineEnds } from "#shared/line-ends.ts";

/** A criterion to tick, or the heading or prose between them. */
export interface CriteriaPart {
  text: string;
  criterion: boolean;
}

const MARKER = /^(?:(?:[-*+•]|\d+[.)])\s+(?:\[[ xX]\]\s+)?|\[[ xX]\]\s+)/;
const FENCE = /^\s*(```|~~~)/;
const MOST_CRITERIA = 200;

/** Each item of a list, with whatever is nested in it. Where there is no list, each line. */
export function criteriaIn(acceptance: string): CriteriaPart[] {
  const lines = withLineEnds(acceptance).split(/\r?\n/);
  const indents = lines.filter((line) => MARKER.test(line.trimStart())).map((line) => line.search(/\S/));
  const depth = indents.reduce((least, indent) => Math.min(least, indent), Infinity);
  const parts: CriteriaPart[] = [];
  let fenced = false;
  for (const line of lines) {
    const last = parts.at(-1);
    const nested = fenced || FENCE.test(line) || !line.trim() || line.search(/\S/) > depth;
    if (FENCE.test(line)) fenced = !fenced;
    if (last && (nested || parts.length >= MOST_CRITERIA)) last.text += `\n${line}`;
    else if (MARKER.test(line.trimStart())) parts.push({ text: line.trimStart().replace(MARKER, ""), criterion: true });
    else if (line.trim()) parts.push({ text: line, criterion: indents.length === 0 && !/^#|:\s*$/.test(line) });
  }
  return parts.map((part) => ({ ...part, text: part.text.trim() }));
}
