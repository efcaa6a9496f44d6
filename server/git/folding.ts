import type { FileDiff } from "#shared/review.ts";
import { isTrackerFile } from "./changes.ts";
import { type Folder, git } from "./git.ts";
import { linesWith } from "./patch.ts";

/** Which files a reviewer seldom wants to read, and why. */

const LONG = { lines: 1500, line: 5000 };
const GENERATED =
  /(^|\/)(node_modules|dist|vendor|__snapshots__)\/|[.-]lock(\.json|\.yaml)?$|(^|\/)go\.sum$|\.(min\.js|min\.css|map|pb\.go)$|_pb2\.py$/;

/** The paths that `.gitattributes` or a well-known name marks as generated. */
export async function readGenerated(checkout: Folder, files: FileDiff[]): Promise<Set<string>> {
  if (files.length === 0) return new Set();
  const input = files.map(({ path }) => `${path}\0`).join("");
  const fields = (await git(checkout, ["check-attr", "--stdin", "-z", "linguist-generated"], { input })).split("\0");
  const isGenerated = ({ path }: FileDiff, index: number) => {
    const marked = fields[index * 3 + 2] ?? "";
    return marked === "unspecified" ? GENERATED.test(path) : ["set", "true"].includes(marked);
  };
  return new Set(files.filter(isGenerated).map(({ path }) => path));
}

function changesOnlyLineEnds({ hunks }: FileDiff): boolean {
  const without = (sign: string) =>
    hunks.flatMap(({ lines }) => lines.filter((line) => line[0] !== sign && line[0] !== "\\"));
  const [before, after] = [without("+"), without("-")];
  const bare = (line = "") => line.slice(1).replace(/\r$/, "");
  const hasReturns = () => [...linesWith("+", hunks), ...linesWith("-", hunks)].some((line) => line.endsWith("\r"));
  return before.length === after.length && before.every((line, at) => bare(line) === bare(after[at])) && hasReturns();
}

export function foldingOf(file: FileDiff, isGenerated: boolean): FileDiff["folded"] {
  const lines = file.hunks.flatMap((hunk) => hunk.lines);
  if (isTrackerFile(file.path)) return "tracker";
  if (isGenerated) return "generated";
  if (file.change === "deleted") return "deleted";
  if (changesOnlyLineEnds(file)) return "line-ends";
  return lines.length > LONG.lines || lines.some((line) => line.length > LONG.line) ? "long" : undefined;
}
