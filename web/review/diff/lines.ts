import type { ChangeData, HunkData, ViewType } from "react-diff-view";
import type { FileDiff, Hunk } from "#shared/review.ts";

/** Lines are drawn and highlighted in chunks of about this many, each when it nears the screen. */
const CHUNK_LINES = 60;
const MAX_QUOTED_LINES = 30;

export function changesOf({ oldStart, newStart, lines }: Hunk): ChangeData[] {
  let [before, after] = [oldStart, newStart];
  return lines.flatMap((line): ChangeData[] => {
    const content = line.slice(1).replace(/\r$/, "");
    if (line.startsWith("+")) return [{ type: "insert", isInsert: true, content, lineNumber: after++ }];
    if (line.startsWith("-")) return [{ type: "delete", isDelete: true, content, lineNumber: before++ }];
    if (line.startsWith("\\")) return [];
    return [{ type: "normal", isNormal: true, content, oldLineNumber: before++, newLineNumber: after++ }];
  });
}

/** Rows of the split view: each removed line beside the one that replaces it. */
function sideBySide(changes: ChangeData[]): ChangeData[][] {
  const rows: ChangeData[][] = [];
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
export function editedLines(changes: ChangeData[]): ChangeData[] {
  const blocks: ChangeData[][] = [[]];
  for (const change of changes) {
    if (change.type === "normal") blocks.push([]);
    else blocks.at(-1)?.push(change);
  }
  return blocks
    .map(sideBySide)
    .filter((rows) => rows.every((row) => row.length === 2))
    .flat(2);
}

export interface Chunk {
  hunk: HunkData;
  rows: number;
  /** How many unchanged lines are left out above it. */
  skipped: number;
}

const lineNumberOf = (change: ChangeData) => (change.type === "normal" ? change.newLineNumber : change.lineNumber);

export function asHunk(changes: ChangeData[]): HunkData {
  return { content: "", oldStart: 1, newStart: 1, oldLines: 0, newLines: 0, changes };
}

export function chunksOf(file: FileDiff, view: ViewType): Chunk[] {
  let nextLine = 1;
  return file.hunks.flatMap((hunk) => {
    const changes = changesOf(hunk);
    const skipped = hunk.newStart - nextLine;
    nextLine = hunk.newStart + changes.filter(({ type }) => type !== "delete").length;
    const rows = view === "split" ? sideBySide(changes) : changes.map((change) => [change]);
    return Array.from({ length: Math.ceil(rows.length / CHUNK_LINES) }, (_, index) => {
      const part = rows.slice(index * CHUNK_LINES, (index + 1) * CHUNK_LINES);
      return { hunk: asHunk(part.flat()), rows: part.length, skipped: index === 0 ? skipped : 0 };
    });
  });
}

const SIGNS = { insert: "+", delete: "-", normal: " " };

/** Lines as Markdown for a reason: where they are, then the lines in a fence that none of them can close. */
export function quoteOf(path: string, changes: ChangeData[]): string {
  const kept = changes.filter(({ type }) => type !== "delete");
  const numbers = (kept.length > 0 ? kept : changes).map(lineNumberOf);
  const range = [...new Set([numbers[0], numbers.at(-1)])].join("-");
  const lines = changes.slice(0, MAX_QUOTED_LINES).map(({ type, content }) => SIGNS[type] + content.slice(0, 300));
  if (changes.length > MAX_QUOTED_LINES) lines.push(" …");
  const fence = "`".repeat(Math.max(2, ...(lines.join().match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return [`${path}:${range}${kept.length > 0 ? "" : " (removed)"}`, `${fence}diff`, ...lines, fence].join("\n");
}
