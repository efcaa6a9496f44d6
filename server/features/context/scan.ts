import { type ContextReport, LOADING } from "#shared/context.ts";
import { checkFile, checkTdInstruction } from "./checks.ts";
import { cleanupPrompt } from "./cleanup-prompt.ts";
import type { Disk } from "./disk.ts";
import type { Documents } from "./documents.ts";
import { failedApproachesIn } from "./failed-approaches.ts";
import { MAX_DOCS, MAX_WALKED_ENTRIES } from "./limits.ts";
import { checkMemories, memoriesOf } from "./memories.ts";
import { reviewMemories } from "./memory-review.ts";
import { shownPath } from "./places.ts";
import { References, type ScannedSource } from "./references.ts";
import { toContextFile } from "./sizes.ts";
import { collectSources } from "./sources.ts";
import { Tree } from "./tree.ts";
import { yieldIfBusy } from "./yield-if-busy.ts";

export interface Scan {
  report: ContextReport;
  sources: ScannedSource[];
}

const KINDS = Object.keys(LOADING);

function leftOut(tree: Tree, docsLeftOut: number): string | null {
  if (!tree.complete) {
    return `This project has over ${MAX_WALKED_ENTRIES.toLocaleString("en")} files that git does not ignore. The deepest were left out, and references were not checked.`;
  }
  return docsLeftOut
    ? `docs/ has over ${MAX_DOCS.toLocaleString("en")} files. The last ${docsLeftOut} were left out.`
    : null;
}

export async function scan(disk: Disk, documents: Documents): Promise<Scan> {
  const tree = await Tree.walk(disk);
  const collected = await collectSources(disk, tree, documents);
  const references = new References(disk, tree);
  const sources: ScannedSource[] = [];
  for (const source of collected.sources.values()) {
    sources.push({ ...source, references: references.of(source) });
    await yieldIfBusy();
  }
  sources.sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));

  const found = memoriesOf(sources);
  const rank = new Map(sources.map(({ path }, position) => [path, position]));
  const findings = [
    ...checkTdInstruction(sources),
    ...checkMemories(found),
    ...sources.flatMap((source) => checkFile(source, source.references)),
  ].sort((a, b) => (rank.get(a.path) ?? -1) - (rank.get(b.path) ?? -1) || a.line - b.line);
  const memories = reviewMemories(found, disk.places.root, Date.now());
  const memoryFolder = shownPath(disk.places, disk.memory);
  return {
    sources,
    report: {
      files: sources.map(toContextFile),
      findings,
      failedApproaches: failedApproachesIn(
        sources.flatMap(({ kind, document }) => (kind === "status" ? [document] : [])),
      ),
      memoryFolder,
      memories,
      cleanupPrompt: cleanupPrompt(disk.places.root, memoryFolder, memories, findings),
      partial: leftOut(tree, collected.docsLeftOut),
    },
  };
}
