import type { ChangeData, HunkData, ViewType } from "react-diff-view";
import type { FileDiff, Hunk } from "#shared/review.ts";

/** From a file's hunks to the lines on screen. */

/** Lines are drawn and highlighted in chunks of about this many, each when it nears the screen. */
const CHUNK_LINES = 40;
/** git shows this many unchanged lines after a change, if the file has them. */
export const CONTEXT = 3;
/** For a range that goes on to the end of the file. */
export const END = 1e9;

/** The first and the last, by their numbers after the change. */
export type LineRange = [from: number, to: number];

/** `at` is its number after the change. A removed line is half a line before what follows it. */
export type Line = ChangeData & { at: number; ending?: "CRLF" | "no line end" };

export function changesOf({ oldStart, newStart, lines }: Hunk): Line[] {
  let [before, after] = [oldStart, newStart];
  return lines.flatMap((line, index): Line[] => {
    const ending = lines[index + 1]?.startsWith("\\") ? "no line end" : line.endsWith("\r") ? "CRLF" : undefined;
    const common = { content: line.slice(1).replace(/\r$/, ""), at: after, ending } as const;
    if (line.startsWith("+")) return [{ ...common, type: "insert", isInsert: true, lineNumber: after++ }];
    if (line.startsWith("-"))
      return [{ ...common, at: after - 0.5, type: "delete", isDelete: true, lineNumber: before++ }];
    if (line.startsWith("\\")) return [];
    return [{ ...common, type: "normal", isNormal: true, oldLineNumber: before++, newLineNumber: after++ }];
  });
}

/** Undefined for a line that the file does not have on that side. */
export function numberOf(line: ChangeData, side: "before" | "after"): number | undefined {
  if (line.type === "normal") return side === "before" ? line.oldLineNumber : line.newLineNumber;
  return (line.type === "delete") === (side === "before") ? line.lineNumber : undefined;
}

/** Rows of the split view: each removed line beside the one that replaces it. */
function sideBySide(changes: Line[]): Line[][] {
  const rows: Line[][] = [];
  let unpaired = 0;
  for (const change of changes) {
    const partner = change.type === "insert" ? rows[unpaired] : undefined;
    if (partner) partner.push(change);
    else rows.push([change]);
    if (partner) unpaired++;
    else if (change.type !== "delete") unpaired = rows.length;
  }
  return rows;
}

/** Removed lines, each followed by its replacement, from the places where one plainly replaces the other. */
export function editedLines(changes: Line[]): Line[] {
  const blocks: Line[][] = [[]];
  for (const change of changes) {
    if (change.type === "normal") blocks.push([]);
    else blocks.at(-1)?.push(change);
  }
  return blocks
    .map(sideBySide)
    .filter((rows) => rows.every((row) => row.length === 2))
    .flat(2);
}

export function asHunk(changes: ChangeData[]): HunkData {
  return { content: "", oldStart: 1, newStart: 1, oldLines: 0, newLines: 0, changes };
}

export interface Chunk {
  lines: Line[];
  rows: number;
}

/** Unchanged lines that are left out. */
export interface Gap {
  hidden: LineRange;
}

function chunksOf(lines: Line[], view: ViewType): Chunk[] {
  const rows = view === "split" ? sideBySide(lines) : lines.map((line) => [line]);
  return Array.from({ length: Math.ceil(rows.length / CHUNK_LINES) }, (_, index) => {
    const part = rows.slice(index * CHUNK_LINES, (index + 1) * CHUNK_LINES);
    return { lines: part.flat(), rows: part.length };
  });
}

/** `shift` is how far these lines have moved down. */
function unchanged([from, to]: LineRange, shift: number, shown: LineRange[], source: string[]): Array<Chunk | Gap> {
  const parts: Array<Chunk | Gap> = [];
  let next = from;
  for (const range of shown) {
    const [first, last] = [Math.max(range[0], next), Math.min(range[1], to)];
    if (first > last) continue;
    if (first > next) parts.push({ hidden: [next, first - 1] });
    const lines = source.slice(first - 1, last).map((line) => ` ${line}`);
    parts.push(...chunksOf(changesOf({ oldStart: first - shift, newStart: first, lines }), "unified"));
    next = last + 1;
  }
  return next > to ? parts : [...parts, { hidden: [next, to] }];
}

export const hasLines = ({ withheld }: FileDiff) => withheld !== "binary" && withheld !== "too-large";

function mayGoOn({ change, after, hunks }: FileDiff): boolean {
  const tail = hunks.at(-1)?.lines.slice(-CONTEXT) ?? [];
  return change !== "added" && after !== undefined && tail.every((line) => line.startsWith(" "));
}

/** A file from top to bottom. Without its `source`, no more is shown than its hunks, and its length is not known. */
export function partsOf(file: FileDiff, view: ViewType, expanded: LineRange[], source?: string[]): Array<Chunk | Gap> {
  const shown = source ? expanded.toSorted(([a], [b]) => a - b) : [];
  let [before, after] = [1, 1];
  const gapTo = (to: number) => unchanged([after, to], after - before, shown, source ?? []);
  const parts = file.hunks.flatMap((hunk) => {
    const above = gapTo(hunk.newStart - 1);
    const lines = changesOf(hunk);
    before = hunk.oldStart + lines.filter(({ type }) => type !== "insert").length;
    after = hunk.newStart + lines.filter(({ type }) => type !== "delete").length;
    return [...above, ...chunksOf(lines, view)];
  });
  return [...parts, ...gapTo(source?.length ?? (mayGoOn(file) ? END : 0))];
}
