import { basename } from "node:path";
import { isLabel, type Passage } from "./outline.ts";

/** A passage that says what another already does. */
export interface Repeat {
  line: number;
  of: { path: string; line: number };
}

export interface Comparison {
  repeats: Repeat[];
  /** Whether all of it is said elsewhere. */
  redundant: boolean;
}

const FILLER = new Set(["a", "an", "the", "please", "always"]);
/** Shorter texts, such as "None yet", recur innocently; the more so as one line among others. */
const FEWEST_WORDS = { whole: 3, part: 6 };

/** Equal for two texts that differ only in case, punctuation, wrapping and filler. */
function significantWords(text: string): string[] {
  const words = text.toLowerCase().match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{N}]+/gu) ?? [];
  return words.filter((word) => !FILLER.has(word));
}

/** Remembers where each thing was first said. */
export class Repeats {
  private readonly firstPlaces = new Map<string, Repeat["of"]>();

  /** A memory that is repeated whole counts once; otherwise each repeated passage counts. */
  compare(path: string, passages: Passage[]): Comparison {
    const statements = passages.filter((passage) => !isLabel(passage));
    const whole = { text: statements.map(({ text }) => text).join(" "), line: statements[0]?.line ?? 1 };
    const again = this.note(path, whole, FEWEST_WORDS.whole);
    if (again.length > 0 || statements.length < 2) return { repeats: again, redundant: again.length > 0 };
    return { repeats: statements.flatMap((part) => this.note(path, part, FEWEST_WORDS.part)), redundant: false };
  }

  private note(path: string, { text, line }: Pick<Passage, "text" | "line">, fewestWords: number): Repeat[] {
    const words = significantWords(text);
    if (words.length < fewestWords) return [];
    const of = this.firstPlaces.get(words.join());
    if (!of) this.firstPlaces.set(words.join(), { path, line });
    return of ? [{ line, of }] : [];
  }
}

export function firstSaidAt({ of }: Repeat, from: string): string {
  return of.path === from ? `line ${of.line}` : `${basename(of.path)}:${of.line}`;
}
