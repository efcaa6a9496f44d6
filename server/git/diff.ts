import { sort } from "d3-array";
import { type CodeVersion, type Diff, type FileDiff, MAX_FILE_BYTES } from "#shared/review.ts";
import { foldingOf, readGenerated } from "./folding.ts";
import { type Folder, MAX_OUTPUT_BYTES } from "./git.ts";
import { sizesOf } from "./objects.ts";
import { readPatch } from "./patch.ts";
import type { ObjectStore } from "./repository.ts";
import { signalsOf } from "./signals.ts";
import { pairsOf } from "./version.ts";

const TOO_MUCH = `The changes are over ${MAX_OUTPUT_BYTES / 2 ** 20} MB, so some files are left out.`;

/** A file in which nothing else changed stays in the list, and says so. */
function withoutWhitespace(files: FileDiff[], ignoring: FileDiff[]): FileDiff[] {
  const keyOf = ({ change, path }: FileDiff) => `${change} ${path}`;
  const left = new Map(ignoring.map((file) => [keyOf(file), file]));
  return files.map((file) => {
    if (file.hunks.length === 0) return file;
    const { hunks = [], additions = 0, deletions = 0 } = left.get(keyOf(file)) ?? {};
    return { ...file, hunks, additions, deletions, withheld: hunks.length === 0 ? "whitespace" : undefined };
  });
}

/** git calls a file binary when it is only too large, too. */
async function addSizes(folder: Folder, files: FileDiff[]): Promise<void> {
  const binary = files.filter(({ withheld }) => withheld === "binary");
  const hashesOf = ({ before, after }: FileDiff) => [before, after].flatMap((side) => side?.hash ?? []);
  const sizes = await sizesOf(folder, binary.flatMap(hashesOf));
  for (const file of binary) {
    const sides = hashesOf(file).map((hash) => sizes.get(hash) ?? 0);
    const largest = Math.max(...sides);
    Object.assign(file, largest > MAX_FILE_BYTES ? { withheld: "too-large", bytes: largest } : { bytes: sides.at(-1) });
  }
}

/** As in a tree of folders: each folder's files stay together. */
const sortKey = ({ path }: FileDiff) => path.toLowerCase().replace(/[^/]*\//g, "\0$&");

export async function readDiff(store: ObjectStore, version: CodeVersion, whitespace?: "ignore"): Promise<Diff> {
  let files: FileDiff[] = [];
  let size = 0;
  for (const pair of pairsOf(version)) {
    if (size >= MAX_OUTPUT_BYTES) break;
    const [patch, ignoring] = await Promise.all([
      readPatch(store, pair),
      whitespace && readPatch(store, pair, "--ignore-all-space"),
    ]);
    const generated = await readGenerated(store.folder, patch.files);
    for (const file of patch.files) {
      Object.assign(file, { signals: signalsOf(file), folded: foldingOf(file, generated.has(file.path)) });
    }
    files = files.concat(ignoring ? withoutWhitespace(patch.files, ignoring.files) : patch.files);
    size += patch.bytes;
  }
  await addSizes(store.folder, files);
  return { files: sort(files, sortKey), notes: size >= MAX_OUTPUT_BYTES ? [TOO_MUCH] : [] };
}
