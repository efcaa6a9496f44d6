/** Searching by words: every word must occur, in any order and letter case. */

export const fold = (text: string) => text.normalize().toLowerCase();

/** Quotes, a sentence's punctuation, and the `#` before an id. */
const AROUND_WORD = /^["'“”‘’`]+|^#(?=(td-)?[\da-f]{6})|["'“”‘’`,.;:!?]{1,4}$/gi;

/** A search without what people type or paste around its words. */
export function bareSearch(search: string): string {
  return search.trim().replace(/\S+/g, (word) => word.replace(AROUND_WORD, "") || word);
}

export const toWords = (search: string) => fold(bareSearch(search)).split(/\s+/).filter(Boolean);

export function matchesAll(text: string, words: string[]): boolean {
  const folded = fold(text);
  return words.every((word) => folded.includes(word));
}

export const escapeRegExp = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

export function Highlighted({ text, words }: { text: string; words: string[] }) {
  if (words.length === 0) return text;
  // Splitting on a group leaves the matches at the odd positions.
  const parts = text.split(new RegExp(`(${words.map(escapeRegExp).join("|")})`, "i"));
  return parts.map((part, index) => (index % 2 === 1 ? <mark key={index}>{part}</mark> : part));
}

/** Asking the locale is slow enough to matter for hundreds of small counts. */
export function plural(count: number, noun: string): string {
  return `${count < 1000 ? count : count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
