import { basename } from "node:path";
import type { Token } from "marked";
import { type Finding, LOADING } from "#shared/context.ts";
import { lexInline } from "#shared/literal-marks.ts";
import { asMarkedTokens, isLabel, type Passage } from "./outline.ts";
import type { Reference, ScannedSource } from "./references.ts";
import { type Comparison, firstSaidAt, Repeats } from "./repeats.ts";
import { indexCut } from "./sizes.ts";
import { isInstruction } from "./sources.ts";

/** A topic file, or an entry of the index that points to none that exists. */
export interface Memory extends Comparison {
  source: ScannedSource;
  line: number;
  title: string;
  references: Reference[];
  /** How an agent comes across it. */
  listing: "loaded" | "past-cut" | "omitted";
}

const TOPIC_NAME = /[\p{L}\p{N}_.-]{1,200}\.md|(?<=\[\[)[^\]|]{1,200}/gu;
const LONGEST_TITLE = 160;

/** A topic counts as listed wherever its name is: in a link, in code, in a heading or as [[name]]. */
function listingsIn(index: ScannedSource | undefined): (topic: ScannedSource) => Memory["listing"] {
  if (!index) return () => "omitted";
  if (index.document.unread) return () => "loaded";
  const cut = indexCut(index.document)?.line ?? Number.POSITIVE_INFINITY;
  const named = index.document.loadedLines.flatMap(({ line, text }) =>
    [...text.toLowerCase().matchAll(TOPIC_NAME)].map(([name]) => [name, line] as const),
  );
  const linked = index.references.map(({ real, mention }) => [real, mention.line] as const);
  // Of two mentions, the earlier one stays in the map.
  const lines = new Map([...named, ...linked].reverse());
  // Spaces end a word, and a link too.
  const lineWithSpaced = (name: string) =>
    name.includes(" ") && index.document.loadedLines.find(({ text }) => text.toLowerCase().includes(name))?.line;
  return ({ real }) => {
    const name = basename(real).toLowerCase();
    const line = lines.get(real) ?? lines.get(name) ?? lines.get(basename(name, ".md")) ?? lineWithSpaced(name);
    if (!line) return "omitted";
    return line < cut ? "loaded" : "past-cut";
  };
}

function wordsOf(tokens: Token[]): string {
  const words = asMarkedTokens(tokens).map((token) => {
    if ("tokens" in token && token.tokens) return wordsOf(token.tokens);
    return token.type === "codespan" ? token.text : token.raw;
  });
  return words.join("");
}

function entriesOf(index: ScannedSource, topics: ScannedSource[], repeats: Repeats): Memory[] {
  const cut = indexCut(index.document)?.line ?? Number.POSITIVE_INFINITY;
  const topicFiles = new Set<string | null>(topics.map(({ real }) => real));
  const referencesIn = new Map(index.document.passages.map((passage): [Passage, Reference[]] => [passage, []]));
  for (const reference of index.references) referencesIn.get(reference.mention.passage)?.push(reference);
  return [...referencesIn].flatMap(([passage, references]): Memory[] => {
    const comparison = repeats.compare(index.path, [passage]);
    const isPointer = references.some(({ real }) => topicFiles.has(real));
    if (isLabel(passage) || (isPointer && !comparison.redundant)) return [];
    const { line, text } = passage;
    const title = wordsOf(lexInline(text.slice(0, LONGEST_TITLE))).replace(/\s+/g, " ");
    return [{ source: index, line, title, references, listing: line < cut ? "loaded" : "past-cut", ...comparison }];
  });
}

export function memoriesOf(sources: ScannedSource[]): Memory[] {
  const index = sources.find(({ kind }) => kind === "index");
  const topics = sources.filter(({ kind, document }) => kind === "memory" && !document.unread);
  if (!index && topics.length === 0) return [];

  // What is said first is the copy to keep: an instruction, then the newest topic, then the index.
  const repeats = new Repeats();
  for (const { path, document } of sources.filter((each) => isInstruction(each) && LOADING[each.kind] === "start")) {
    for (const passage of document.passages) repeats.compare(path, [passage]);
  }
  const listingOf = listingsIn(index);
  const files = topics
    .toSorted((a, b) => (b.document.modified ?? 0) - (a.document.modified ?? 0))
    .map((source): Memory => {
      const { path, document, references } = source;
      const title = document.fields.name || document.headings[0]?.text || basename(path);
      const comparison = repeats.compare(path, document.passages);
      return { source, line: 1, title, references, listing: listingOf(source), ...comparison };
    });
  return index ? [...files, ...entriesOf(index, topics, repeats)] : files;
}

export function checkMemories(memories: Memory[]): Finding[] {
  return memories.flatMap(({ source: { path }, listing, repeats }) => {
    const findings = repeats.map(
      (repeat): Finding => ({
        check: "repeated-memory",
        path,
        line: repeat.line,
        problem: `The same memory is at ${firstSaidAt(repeat, path)}`,
        advice: "Keep one of the two.",
      }),
    );
    if (listing !== "omitted") return findings;
    const problem = "The memory index omits this file, so agents will not find it";
    return [{ check: "unindexed", path, line: 1, problem, advice: "List it in MEMORY.md, or delete it." }, ...findings];
  });
}
