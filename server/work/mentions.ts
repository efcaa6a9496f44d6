/** What agents' texts and commit messages speak of. */

/** Longer texts are pasted output, which says little of the work. */
const MOST_CHARACTERS = 20_000;
const MOST_HASHES = 50;
const ID = /\btd-[0-9a-f]{6,8}(?![0-9a-z])/g;
const HASH = /(?<![\w/-])[0-9a-f]{7,40}(?![\w-])/g;
const PATH = /^(?:.*\/.*|[\w@.-]*\.[a-z]\w{0,7}|[A-Z]\w+file|LICENSE|README|CHANGELOG)$/;
const COMMON_WORDS = new Set(
  "the and for with from into that this when not are all use add fix feat chore docs test bug task new set get make update implement create support".split(
    " ",
  ),
);
/** Enough to tell most words apart, and too few for their endings. */
const STEM_LENGTH = 5;

const distinct = (items: string[] | null) => [...new Set(items)];

export const idsIn = (text: string) => distinct(text.toLowerCase().match(ID));

/** Also for an imported id, which may have any form. */
export function names(text: string, id: string): boolean {
  const lower = text.toLowerCase();
  for (let at = lower.indexOf(id); at >= 0; at = lower.indexOf(id, at + 1)) {
    if (!/[0-9a-z]/.test(lower[at + id.length] ?? "")) return true;
  }
  return false;
}

/** A branch or folder is often named with the id's digits alone. */
export const isNamedAfter = (name: string, id: string) => names(name, id.replace(/^td-(?=[0-9a-f]{6,8}$)/, ""));

export const hashesIn = (text: string) => distinct(text.match(HASH)).slice(-MOST_HASHES);

export function pathsIn(text: string): string[] {
  const tokens = text.slice(0, MOST_CHARACTERS).split(/[\s`'"(),;:*<>{}=]+/);
  const paths = tokens.map((token) => token.slice(0, 300).replace(/^\.\/|[.!?]+$/g, ""));
  return distinct(paths.filter((path) => path.length > 2 && PATH.test(path)));
}

/** The stems of the words that say what a title or a subject is about. */
export function wordsIn(text: string): string[] {
  const spaced = text
    .slice(0, MOST_CHARACTERS)
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase();
  const words = (spaced.match(/[\p{L}\p{N}]{3,}/gu) ?? []).filter((word) => !COMMON_WORDS.has(word));
  return distinct(words.map((word) => word.replace(/s$/, "").slice(0, STEM_LENGTH)));
}

/** Agents name a file by its whole path, by the end of that, or from the root of the disk. */
export const isAmong = (path: string, named: string[]) =>
  named.some((name) => `/${path}`.endsWith(`/${name}`) || name.endsWith(`/${path}`));

/** A folder at the top, such as `src/`, holds too much to mean anything. */
export const isInFolderAmong = (path: string, named: string[]) =>
  named.some((name) => /.\/./.test(name) && `/${path}`.includes(`/${name.replace(/\/?$/, "/")}`));
