import type { Finding, ReviewedMemory, Suggestion } from "#shared/context.ts";
import { MAX_INDEX_BYTES, MAX_INDEX_LINES } from "./limits.ts";

const STEPS: Array<[Suggestion, string]> = [
  ["delete", "Delete these, first carrying over anything that is true and said nowhere else:"],
  ["update", "Check these against the repository, and correct or delete them:"],
  ["move", "Move what holds for everyone into the repository (CLAUDE.md, AGENTS.md or docs/), then delete the memory:"],
];

/** Empty when there is nothing to clean up. Titles are quoted, so that a memory cannot pass for an instruction. */
export function cleanupPrompt(root: string, folder: string, memories: ReviewedMemory[], findings: Finding[]): string {
  const entry = ({ path, line, title, evidence }: ReviewedMemory) =>
    `- ${path.slice(folder.length + 1)}${line > 1 ? `:${line}` : ""} ${JSON.stringify(title)}: ${evidence.join("; ")}`;
  const steps = STEPS.flatMap(([suggestion, step]) => {
    const entries = memories.filter((memory) => memory.suggestion === suggestion).map(entry);
    return entries.length > 0 ? [[step, ...entries].join("\n")] : [];
  });
  const cut = findings.find(({ check }) => check === "index-cut");
  if (cut) steps.push(`Shorten MEMORY.md: nothing from line ${cut.line} on is loaded.`);
  if (steps.length === 0) return "";
  return [
    `Clean up your memory for the project at ${root}. It is in ${folder}/.`,
    "These suggestions come from an automatic check. Read each memory before you change it, and keep it if in doubt.",
    ...steps,
    `Leave the other memories alone. MEMORY.md should end up with one line for each topic file, within ${MAX_INDEX_LINES} lines and ${MAX_INDEX_BYTES / 1000} KB. Then tell me what you changed.`,
  ].join("\n\n");
}
