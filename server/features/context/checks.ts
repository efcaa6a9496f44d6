import { type Finding, LOADING } from "#shared/context.ts";
import { MAX_HANDOFF_LINES, MAX_INSTRUCTION_LINES } from "./limits.ts";
import type { Heading } from "./outline.ts";
import type { Reference } from "./references.ts";
import { indexCut, loadedText } from "./sizes.ts";
import { isInstruction, type Source } from "./sources.ts";

type FileFinding = Omit<Finding, "path">;

function tooLarge(source: Source): FileFinding[] {
  if (source.document.unread !== "too-large" || !(isInstruction(source) || LOADING[source.kind] !== "demand"))
    return [];
  const problem = isInstruction(source)
    ? "Over 4 MiB, so agents skip the whole file"
    : "Over 4 MiB, far too large to load";
  return [{ check: "too-large", line: 1, problem, advice: "Keep the essentials and move the rest to docs/." }];
}

function tooLong(source: Source): FileFinding[] {
  const isHandoff = source.kind === "handoff";
  if (!isHandoff && !isInstruction(source)) return [];
  const limit = isHandoff ? MAX_HANDOFF_LINES : MAX_INSTRUCTION_LINES;
  const lines = source.document.loadedLines;
  const firstOver = lines[limit];
  if (!firstOver) return [];
  const advice = isHandoff
    ? "Keep what the next agent needs to go on, and move the history to status.md."
    : "Agents follow long files less well. Move detail to docs/, a skill or a path-scoped rule.";
  return [
    { check: "too-long", line: firstOver.line, problem: `${lines.length} lines, over the ${limit} advised`, advice },
  ];
}

function cutIndex({ kind, document }: Source): FileFinding[] {
  const cut = kind === "index" && indexCut(document);
  if (!cut) return [];
  const problem = `The memory index is past ${cut.limit}: nothing from here on is loaded`;
  const advice = "Keep one short line for each memory, and move detail to topic files.";
  return [{ check: "index-cut", line: cut.line, problem, advice }];
}

function repeatedHeadings({ document }: Source): FileFinding[] {
  const alike = new Map<string, Heading[]>();
  // `<Step>` stands for a different heading each time.
  for (const heading of document.headings.filter(({ text }) => !/^(<.*>)?$/.test(text))) {
    const key = [heading.parent?.line, heading.depth, heading.text.toLowerCase().replace(/\s+/g, " ")].join();
    if (!alike.has(key)) alike.set(key, []);
    alike.get(key)?.push(heading);
  }
  return [...alike.values()].flatMap(([first, second, ...more]) => {
    if (!first || !second) return [];
    const problem = `The heading “${second.text}” is already at line ${first.line}${more.length > 0 ? ` (${more.length + 2} times in all)` : ""}`;
    const advice = "Merge the sections, rename one, or put each under a parent of its own.";
    return [{ check: "repeated-heading", line: second.line, problem, advice }];
  });
}

function deadReferences(references: Reference[]): FileFinding[] {
  const reported = new Set<string>();
  return references.flatMap(({ mention: { form, written, line }, real, movedTo }) => {
    if (real || reported.has(`${line} ${written}`)) return [];
    reported.add(`${line} ${written}`);
    const problem = {
      import: `The import @${written} leads nowhere`,
      link: `The link to ${written} leads nowhere`,
      path: `The path ${written} does not exist`,
    }[form];
    const hint = movedTo ? `It may be ${movedTo} now. ` : "";
    const advice = `${hint}Correct it${form === "path" ? "" : " (relative to this file)"}, or remove it.`;
    return [{ check: `dead-${form}` as const, line, problem, advice }];
  });
}

export function checkFile(source: Source, references: Reference[]): Finding[] {
  return [tooLarge, tooLong, cutIndex, repeatedHeadings]
    .flatMap((check) => check(source))
    .concat(deadReferences(references))
    .map((finding) => ({ ...finding, path: source.path }));
}

const TD_COMMAND = /(?<![\w<./-])td(-lite)? +(usage|start|log|handoff|review|create|list|next|ready|status|show|ws)\b/;
const TD_BY_NAME =
  /(?<!(?:not|never|n't) )\b(use|uses|using|run|with|via|through|in) +(the +)?[`*_[]*td(-lite)?(?![\w>-])/i;

export function checkTdInstruction(sources: Source[]): Finding[] {
  const atStart = sources.filter(({ kind }) => LOADING[kind] === "start");
  if (atStart.some(({ document }) => document.unread === "utf-16")) return [];
  if (atStart.map(loadedText).some((text) => TD_COMMAND.test(text) || TD_BY_NAME.test(text))) return [];
  const own = atStart.find(({ kind, origin }) => kind === "instructions" && origin === "project");
  return [
    {
      check: "no-td",
      path: own?.path ?? "CLAUDE.md",
      line: 1,
      problem: "No instruction tells agents to use td",
      advice: `${own ? "Add" : "Create this file with"} a line such as “Run td usage --new-session at the start of every conversation.”`,
    },
  ];
}
