import type { ReviewedMemory, Suggestion } from "#shared/context.ts";
import { OLD_MEMORY_DAYS } from "./limits.ts";
import type { Memory } from "./memories.ts";
import { isInside } from "./places.ts";
import { firstSaidAt } from "./repeats.ts";

const DAY_MS = 86_400_000;
const MOST_URGENT_FIRST: Suggestion[] = ["delete", "update", "move", "keep"];

function review(memory: Memory, root: string, now: number): ReviewedMemory {
  const { source, line, title, references, listing, repeats, redundant } = memory;
  const { fields } = source.document;
  const modified = source.document.modified ?? now;
  const days = Math.floor((now - modified) / DAY_MS);
  const type = (fields.type || fields.metadata.type).toLowerCase();
  const dead = [...new Set(references.flatMap(({ real, mention }) => (real ? [] : [mention.written])))];
  const citesProject = references.some(({ real }) => real && isInside(root, real));

  const isOld = days >= OLD_MEMORY_DAYS;
  const isPersonal = type === "user" || type === "feedback";
  const isEmpty = source.kind === "memory" && source.document.text.trim() === "";
  const pointsNowhere =
    source.kind === "index" && references.some(({ real, mention }) => !real && mention.form === "link");
  const isObsolete = isOld && dead.length > 0 && !citesProject && !isPersonal;
  const isKnowledge = type === "project" || (citesProject && !isPersonal);

  // Each fact suggests something, and the most urgent suggestion wins.
  const facts: Array<[holds: boolean, suggests: Suggestion, evidence: string]> = [
    [isEmpty, "delete", "The file is empty"],
    [
      repeats.length > 0,
      redundant ? "delete" : "update",
      `Repeats ${repeats.map((each) => firstSaidAt(each, source.path)).join(", ")}`,
    ],
    [dead.length > 0, isObsolete || pointsNowhere ? "delete" : "update", `Refers to what is gone: ${dead.join(", ")}`],
    [listing === "omitted", "update", "Not in the index"],
    [listing === "past-cut", "update", "Listed past the cut, where the index is not loaded"],
    [isOld, isPersonal ? "keep" : "update", `Unchanged for ${days} days`],
    [isKnowledge, "move", "About the project, yet only this machine's agents know it"],
  ];
  const found = facts.filter(([holds]) => holds);
  const suggestion = MOST_URGENT_FIRST.find((each) => found.some(([, suggests]) => suggests === each)) ?? "keep";
  return { path: source.path, line, title, modified, evidence: found.map(([, , evidence]) => evidence), suggestion };
}

export function reviewMemories(memories: Memory[], root: string, now: number): ReviewedMemory[] {
  return memories
    .map((memory) => review(memory, root, now))
    .sort((a, b) => MOST_URGENT_FIRST.indexOf(a.suggestion) - MOST_URGENT_FIRST.indexOf(b.suggestion));
}
