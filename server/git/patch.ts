import { hash } from "node:crypto";
import { join } from "node:path";
import { parsePatch, type StructuredPatch } from "diff";
import type { FileDiff, FileSide, Hunk } from "#shared/review.ts";
import { type Change, changesBetween, hashOf } from "./changes.ts";
import { git, MAX_OUTPUT_BYTES } from "./git.ts";
import type { ObjectStore } from "./repository.ts";

/** One pair of trees, as git compares them. */

const OPTIONS = ["-r", "--patch", "--inter-hunk-context=4", "--find-renames", "--no-ext-diff", "--no-textconv"];

const toSide = (entry = ""): FileSide | undefined =>
  entry ? { mode: entry.slice(0, 6), hash: hashOf(entry) } : undefined;

export const linesWith = (sign: "+" | "-", hunks: Hunk[]) =>
  hunks.flatMap(({ lines }) => lines.filter((line) => line.startsWith(sign)).map((line) => line.slice(1)));

function toFile(patch: Omit<StructuredPatch, "oldHeader" | "newHeader">, changes: Map<string, Change>): FileDiff {
  const [from = "", to = ""] = [patch.oldFileName, patch.newFileName].map((name) => name?.replace(/^[ab]\//, ""));
  const path = patch.isDelete ? from : to;
  const before = patch.isCreate ? undefined : toSide(changes.get(from)?.before);
  const after = patch.isDelete ? undefined : toSide(changes.get(to)?.after);
  const hunks = patch.hunks.map(({ oldStart, newStart, lines }) => ({ oldStart, newStart, lines }));
  const text = hunks.flatMap(({ lines }) => lines).join("\n");
  // Bytes that are no UTF-8 all read alike.
  const content = patch.isBinary || text.includes("\ufffd") ? after?.hash : text;
  return {
    path,
    change: patch.isCreate ? "added" : patch.isDelete ? "deleted" : patch.isRename ? "renamed" : "modified",
    renamedFrom: patch.isRename ? from : undefined,
    before,
    after,
    additions: linesWith("+", hunks).length,
    deletions: linesWith("-", hunks).length,
    digest: hash("sha1", `${path}\0${after?.mode}\0${content}`).slice(0, 10),
    withheld: patch.isBinary ? "binary" : undefined,
    signals: [],
    hunks,
  };
}

/** Where git's output was cut off, the file that it ends in is dropped. */
export async function readPatch(
  { folder, gitFolder }: ObjectStore,
  [before = "", after = ""]: string[],
  ...options: string[]
) {
  // Away from the checkout and its index git sees no `.gitattributes`, which could pass any text off as binary.
  const env = { GIT_DIR: gitFolder, GIT_INDEX_FILE: join(folder.objects, "no-index") };
  const [output, changes] = await Promise.all([
    git({ ...folder, path: gitFolder }, ["diff-tree", ...OPTIONS, ...options, before, after], { env, truncate: true }),
    changesBetween(folder, before, after, () => true),
  ]);
  const bytes = Buffer.byteLength(output);
  const whole = bytes >= MAX_OUTPUT_BYTES ? output.slice(0, output.lastIndexOf("\ndiff --git ") + 1) : output;
  const byPath = new Map(changes.map((change) => [change.path, change]));
  return { files: whole ? parsePatch(whole).map((patch) => toFile(patch, byPath)) : [], bytes };
}
