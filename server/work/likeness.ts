import type { Clues } from "./clues.ts";
import type { Candidate } from "./evidence.ts";
import { isAmong, isInFolderAmong, wordsIn } from "./mentions.ts";

/** How much a commit looks like an issue's work, by its files and its words. */

/** From here on a likeness is more than chance. */
export const ALIKE = 1;
/** From here on it is evidence by itself. */
export const STRIKING = 3;
const MOST_LINES = 40;

const shared = (words: string[], others: string[]) => words.filter((word) => others.includes(word)).length;

/** 2 if the agent linked or named the file, 1 if the issue's text does, and less for a hint. */
export function likenessOfPath({ paths, plannedPaths, words }: Clues, path: string): number {
  if (isAmong(path, paths)) return 2;
  if (isAmong(path, plannedPaths) || isInFolderAmong(path, [...paths, ...plannedPaths])) return 1;
  return shared(words, wordsIn(path.replace(/\.\w+$/, ""))) > 0 ? 0.5 : 0;
}

/** A commit for several issues gives each a line. */
function likenessOfMessage({ words }: Clues, { subject, body }: Candidate): number {
  const lines = [subject, ...body.split("\n", MOST_LINES)];
  const most = Math.max(...lines.map((line) => shared(words, wordsIn(line))));
  return most >= Math.min(2, words.length) ? Math.min(most, 4) : most / 2;
}

const scores = new WeakMap<Candidate, Map<string, number>>();

export function likeness(issue: Clues, commit: Candidate): number {
  const known = scores.get(commit) ?? new Map<string, number>();
  scores.set(commit, known);
  const ofFiles = () => commit.changes.reduce((most, { path }) => Math.max(most, likenessOfPath(issue, path)), 0);
  const score = known.get(issue.id) ?? ofFiles() + likenessOfMessage(issue, commit);
  known.set(issue.id, score);
  return score;
}
