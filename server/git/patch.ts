import { parsePatch, type StructuredPatch } from "diff";
import type { FileDiff } from "#shared/review.ts";
import { type Folder, git, MAX_OUTPUT_BYTES } from "./git.ts";

export const PATCH_OPTIONS = ["--patch", "--inter-hunk-context=4", "--find-renames", "--no-ext-diff", "--no-textconv"];
export const TOO_MUCH = `The changes are over ${MAX_OUTPUT_BYTES / 2 ** 20} MB, so some files are left out.`;

const LARGE_LINES = 1500;
const LARGE_LINE_LENGTH = 5000;
const GENERATED =
  /(^|\/)(node_modules|dist|vendor|__snapshots__)\/|[.-]lock(\.json|\.yaml)?$|(^|\/)go\.sum$|\.(min\.js|min\.css|map|pb\.go)$|_pb2\.py$/;

function toFile(patch: Omit<StructuredPatch, "oldHeader" | "newHeader">): FileDiff {
  const [from = "", to = ""] = [patch.oldFileName, patch.newFileName].map((name) => name?.replace(/^[ab]\//, ""));
  const lines = patch.hunks.flatMap((hunk) => hunk.lines);
  const large = lines.length > LARGE_LINES || lines.some((line) => line.length > LARGE_LINE_LENGTH);
  return {
    path: patch.isDelete ? from : to,
    change: patch.isCreate ? "added" : patch.isDelete ? "deleted" : patch.isRename ? "renamed" : "modified",
    renamedFrom: patch.isRename ? from : undefined,
    mode: patch.oldMode && patch.newMode,
    additions: lines.filter((line) => line.startsWith("+")).length,
    deletions: lines.filter((line) => line.startsWith("-")).length,
    collapsed: patch.isBinary ? "binary" : large ? "large" : undefined,
    hunks: patch.hunks.map(({ oldStart, newStart, lines }) => ({ oldStart, newStart, lines })),
  };
}

/** Reads git's output. Where that was cut off, the file that it ends in is dropped. */
export function parseFiles(output: string): { files: FileDiff[]; cut: boolean } {
  const cut = Buffer.byteLength(output) >= MAX_OUTPUT_BYTES;
  const whole = cut ? output.slice(0, output.lastIndexOf("\ndiff --git ") + 1) : output;
  return { files: whole ? parsePatch(whole).map(toFile) : [], cut };
}

/** Sorts by path, and collapses what `.gitattributes` or a well-known name marks as generated. */
export async function arrange(checkout: Folder, files: FileDiff[]): Promise<FileDiff[]> {
  if (files.length === 0) return files;
  const input = files.map(({ path }) => `${path}\0`).join("");
  const fields = (await git(checkout, ["check-attr", "--stdin", "-z", "linguist-generated"], { input })).split("\0");
  return files
    .map((file, index): FileDiff => {
      const marked = fields[index * 3 + 2] ?? "";
      const generated = marked === "unspecified" ? GENERATED.test(file.path) : ["set", "true"].includes(marked);
      return generated && file.collapsed !== "binary" ? { ...file, collapsed: "generated" } : file;
    })
    .sort((a, b) => a.path.localeCompare(b.path, "en"));
}
