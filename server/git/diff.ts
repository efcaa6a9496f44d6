import type { CodeVersion, Diff, FileDiff } from "#shared/review.ts";
import { isTrackerFile } from "./changes.ts";
import { type Folder, git, MAX_OUTPUT_BYTES } from "./git.ts";
import { arrange, PATCH_OPTIONS, parseFiles, TOO_MUCH } from "./patch.ts";
import { pairsOf } from "./version.ts";

export async function readDiff(folder: Folder, version: CodeVersion): Promise<Diff> {
  let files: FileDiff[] = [];
  let size = 0;
  let isCut = false;
  for (const pair of pairsOf(version)) {
    const output = await git(folder, ["diff-tree", "-r", ...PATCH_OPTIONS, ...pair], { truncate: true });
    const parsed = parseFiles(output);
    files = files.concat(parsed.files.filter(({ path }) => !isTrackerFile(path)));
    size += output.length;
    isCut = parsed.cut || size > MAX_OUTPUT_BYTES;
    if (isCut) break;
  }
  return { files: await arrange(folder, files), notes: isCut ? [TOO_MUCH] : [] };
}
