import { basename } from "node:path";
import { type Finding, LOADING } from "#shared/context.ts";
import { isInstruction } from "./collect.ts";
import { indexCut } from "./measure.ts";
import type { Passage } from "./outline.ts";
import { isMarkdown } from "./places.ts";
import type { Reference } from "./references.ts";
import type { ScannedSource } from "./scan.ts";

/** A passage that says what another already does. */
export interface Repeat {
  line: number;
  of: { path: string; line: number };
}

/** A topic file, or an entry of the index that points to none that exists. */
export interface Memory {
  source: ScannedSource;
  line: number;
  title: string;
  references: Reference[];
  /** How an agent comes across it. */
  listing: "loaded" | "past-cut" | "omitted";
  repeats: Repeat[];
  /** Whether it holds nothing but repeats. */
  redundant: boolean;
}

const FILLER = new Set(["a", "an", "the", "please", "always"]);
/** Shorter lines, such as labels and "None yet", recur innocently. */
const FEWEST_WORDS = { entry: 3, topic: 6 };

/** Equal for two texts that differ only in case, punctuation, wrapping and filler. */
function gist(text: string): string[] {
  return (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).filter((word) => !FILLER.has(word));
}

/** Remembers where each thing was first said. */
class Sayings {
  private readonly firsts = new Map<string, Repeat["of"]>();

  repeat(key: string, path: string, line: number): Repeat | undefined {
    const of = this.firsts.get(key);
    if (!of) this.firsts.set(key, { path, line });
    return of && { line, of };
  }

  /** A memory that is repeated whole counts once; otherwise each repeated passage counts. */
  compare(path: string, passages: Passage[], fewestWords: number): Pick<Memory, "repeats" | "redundant"> {
    const whole = gist(passages.map(({ text }) => text).join(" "));
    const repeats = passages.flatMap(({ text, line }) => {
      const words = gist(text);
      const isLabel = /:\W*$/.test(text) || (words.length < fewestWords && passages.length > 1);
      return (!isLabel && words.length >= FEWEST_WORDS.entry && this.repeat(words.join(), path, line)) || [];
    });
    const again = passages.length > 1 ? this.repeat(whole.join(), path, passages[0]?.line ?? 1) : repeats[0];
    return again ? { repeats: [again], redundant: true } : { repeats, redundant: false };
  }
}

export function memoriesOf(sources: ScannedSource[]): Memory[] {
  const index = sources.find(({ kind }) => kind === "index");
  const topics = sources.filter(({ kind, document }) => kind === "memory" && !document.unread);
  const cut = (index && indexCut(index.document)?.line) ?? Number.POSITIVE_INFINITY;
  const sayings = new Sayings();
  for (const { path, document } of sources.filter((each) => isInstruction(each) && LOADING[each.kind] === "start")) {
    for (const passage of document.passages) sayings.compare(path, [passage], FEWEST_WORDS.entry);
  }

  const indexLines = index?.document.text.toLowerCase().split("\n") ?? [];
  const listedAt = new Map<string, number>();
  for (const [row, text] of indexLines.entries()) {
    if (index?.document.commentLines.has(row + 1)) continue;
    // A topic counts as listed wherever its name is: in a link, in code, in a heading or as [[name]].
    for (const [name] of text.matchAll(/[\p{L}\p{N}_.-]{1,200}\.md|(?<=\[\[)[^\]|]{1,200}/gu)) {
      if (!listedAt.has(name)) listedAt.set(name, row + 1);
    }
  }
  const referencesIn = new Map<Passage, Reference[]>();
  for (const reference of index?.references ?? []) {
    const { passage, line } = reference.mention;
    referencesIn.set(passage, [...(referencesIn.get(passage) ?? []), reference]);
    if (reference.real && !listedAt.has(reference.real)) listedAt.set(reference.real, line);
  }

  // The newer of two copies is the one to keep.
  const newestFirst = topics.toSorted((a, b) => (b.document.modified ?? 0) - (a.document.modified ?? 0));
  const files = newestFirst.map((source): Memory => {
    const { fields, headings, passages } = source.document;
    const name = basename(source.path).toLowerCase();
    const line = listedAt.get(source.real) ?? listedAt.get(name) ?? listedAt.get(name.replace(/\.md$/, ""));
    return {
      source,
      line: 1,
      title: fields.name || headings[0]?.text || basename(source.path),
      references: source.references,
      listing: index?.document.unread ? "loaded" : !line ? "omitted" : line < cut ? "loaded" : "past-cut",
      ...sayings.compare(source.path, passages, FEWEST_WORDS.topic),
    };
  });
  if (!index) return files;

  const topicFiles = new Set(topics.map(({ real }) => real));
  const entries = index.document.passages.flatMap((passage): Memory[] => {
    const references = referencesIn.get(passage) ?? [];
    const compared = sayings.compare(index.path, [passage], FEWEST_WORDS.entry);
    const isPointer = references.some(({ real }) => real && isMarkdown(real) && topicFiles.has(real));
    if ((isPointer && !compared.redundant) || /:\W*$/.test(passage.text)) return [];
    const title = passage.text
      .replace(/\[([^\]]{1,200})\]\([^)]*\)/g, "$1")
      .replace(/[*`]/g, "")
      .replace(/\s+/g, " ");
    const listing = passage.line < cut ? "loaded" : "past-cut";
    return [{ source: index, line: passage.line, title: title.slice(0, 160), references, listing, ...compared }];
  });
  return [...files, ...entries];
}

export function placeOf({ of }: Repeat, from: string): string {
  return of.path === from ? `line ${of.line}` : `${basename(of.path)}:${of.line}`;
}

export function checkMemories(memories: Memory[]): Finding[] {
  return memories.flatMap(({ source: { path }, listing, repeats }) => {
    const findings = repeats.map(
      (repeat): Finding => ({
        check: "repeated-memory",
        path,
        line: repeat.line,
        problem: `The same memory is at ${placeOf(repeat, path)}`,
        advice: "Keep one of the two.",
      }),
    );
    if (listing !== "omitted") return findings;
    const problem = "The memory index omits this file, so agents will not find it";
    return [{ check: "unindexed", path, line: 1, problem, advice: "List it in MEMORY.md, or delete it." }, ...findings];
  });
}
