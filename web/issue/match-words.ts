import { cached } from "#web/live/cached.ts";
import type { IssueRow } from "#web/live/store.ts";
import { fold } from "#web/ui/words.tsx";

/** With a copy that has no accents, since people leave them out. */
const searchTextOf = cached((row: IssueRow) => {
  const text = fold(`${row.id} ${row.title} ${row.labels.join(" ")}`);
  return /[À-ỹ]/.test(text) ? `${text} ${text.normalize("NFD").replace(/[\u0300-\u036f]/g, "")}` : text;
});

/** A row must hold every word, unless they are a list of ids. */
export function matcherOf(words: string[]): (row: IssueRow) => boolean {
  const areIds = words.length > 1 && words.every((word) => word.startsWith("td-"));
  return (row) => (areIds ? words.includes(row.id) : words.every((word) => searchTextOf(row).includes(word)));
}
