import { posix } from "node:path";
import { LRUCache } from "lru-cache";
import type { Change } from "#server/git/changes.ts";
import type { Clues } from "./clues.ts";
import type { Candidate } from "./evidence.ts";
import { isAmong, isInFolderAmong, wordsIn } from "./mentions.ts";

/** How much a commit looks like an issue's work, by its files and its words. */

/** From here on a likeness is more than chance. */
export const ALIKE = 1;
/** That of a file which the agent has linked or named. */
export const NAMED = 2;
/** From here on it is evidence by itself. */
export const STRIKING = 3;
const MOST_ITEMS = 40;
/** A commit with more files brings in a library, and that lies deeper than the project's own. */
const MOST_FILES = 300;

const stems = new LRUCache<string, string[]>({ max: 20_000, memoMethod: wordsIn });
const shared = (words: string[], text: string) => stems.memo(text).filter((word) => words.includes(word)).length;

/** 2 if the agent linked or named the file, 1 if the issue's text does, and less for a hint. */
export function likenessOfPath({ paths, plannedPaths, words }: Clues, path: string): number {
  if (isAmong(path, paths)) return NAMED;
  if (isAmong(path, plannedPaths) || isInFolderAmong(path, paths) || isInFolderAmong(path, plannedPaths)) return 1;
  const { dir, name } = posix.parse(path);
  return Math.min(Math.max(shared(words, name), Math.sign(shared(words, dir))) / 2, 1);
}

/** A file is edited by many commits, and created by one. */
function likenessOfChange(issue: Clues, { path, before }: Change): number {
  if (before) return likenessOfPath(issue, path);
  if (isAmong(path, issue.paths) || isAmong(path, issue.plannedPaths)) return STRIKING;
  const name = stems.memo(posix.parse(path).name);
  return name.length > 0 && name.every((word) => issue.words.includes(word)) ? NAMED : likenessOfPath(issue, path);
}

/** A commit for several issues lists them. */
export function likenessOfMessage({ words }: Clues, { subject, body }: Candidate): number {
  const items = body.match(/^\s*[-*•] .*/gm)?.slice(0, MOST_ITEMS) ?? [];
  const most = Math.max(...[subject, ...items].map((line) => shared(words, line)));
  return most >= Math.min(2, words.length) ? Math.min(most, 4) : most / 2;
}

const known = new WeakMap<Candidate, { files: Change[]; scores: Map<Clues, number> }>();

export function likeness(issue: Clues, commit: Candidate): number {
  const { files, scores } = known.getOrInsertComputed(commit, () => ({
    files: commit.changes.toSorted((a, b) => a.path.length - b.path.length).slice(0, MOST_FILES),
    scores: new Map(),
  }));
  const ofFiles = () => Math.max(0, ...files.map((change) => likenessOfChange(issue, change)));
  return scores.getOrInsertComputed(issue, () => ofFiles() + likenessOfMessage(issue, commit));
}

export const createsItsFile = (issue: Clues, { changes }: Candidate) =>
  changes.slice(0, MOST_FILES).some((change) => !change.before && likenessOfChange(issue, change) >= NAMED);

export function sharesFiles(one: Candidate, other: Candidate): boolean {
  const paths = new Set(one.changes.map(({ path }) => path));
  return other.changes.some(({ path }) => paths.has(path));
}
