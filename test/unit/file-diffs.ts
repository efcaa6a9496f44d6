import { hash } from "node:crypto";
import { structuredPatch } from "diff";
import * as fc from "fast-check";
import type { FileDiff } from "#shared/review.ts";

const blobs = new Map<string, string[]>();

function sideOf(lines: string[]) {
  const sha = hash("sha1", JSON.stringify(lines));
  blobs.set(sha.slice(0, 10), lines);
  return { mode: "100644", hash: sha };
}

export const readBlob = async (sha: string) => blobs.get(sha.slice(0, 10)) ?? null;

/** As the server would give it. */
export function fileDiff(path: string, before: string[], after: string[]): FileDiff {
  const [old, now] = [before, after].map((lines) => lines.map((line) => `${line}\n`).join(""));
  const { hunks } = structuredPatch(path, path, old ?? "", now ?? "", "", "", { context: 3 });
  const digest = hash("sha1", JSON.stringify(hunks.map(({ lines }) => lines))).slice(0, 10);
  return {
    path,
    change: "modified",
    before: sideOf(before),
    after: sideOf(after),
    additions: 0,
    deletions: 0,
    digest,
    signals: [],
    hunks,
  };
}

/** Two versions of a file whose lines are all different, and named by what became of them. */
export const edits = fc
  .array(
    fc.tuple(
      fc.constantFrom("kept", "kept", "added", "removed"),
      fc.oneof(fc.integer({ min: 1, max: 3 }), fc.integer({ min: 1, max: 90 })),
    ),
  )
  .map((runs) => {
    const lines = runs
      .flatMap(([fate, count]) => Array<string>(count).fill(fate))
      .map((fate, index) => `${fate} ${index}`);
    const without = (fate: string) => lines.filter((line) => !line.startsWith(fate));
    return { before: without("added"), after: without("removed") };
  });
