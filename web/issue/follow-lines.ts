import { diffArrays } from "diff";
import { spellOut } from "#shared/misleading.ts";
import { cut } from "#shared/text.ts";
import type { Anchor } from "#shared/threads.ts";
import { type Block, blocksOf, lineAfter } from "./blocks.ts";

/** Follows some lines from one version of a file into another. */

const QUOTE = { lines: 4, length: 120 };
const DIFF_TIMEOUT_MS = 1000;

type Lines = Pick<Anchor, "from" | "to">;
type Followed = Lines & { changed: boolean };

const shorten = (line: string) => cut(spellOut(line).trim(), QUOTE.length);

export const quoteOf = (lines: string[]) => lines.slice(0, QUOTE.lines).map(shorten);

export const takesFrom = ({ before, removed }: Block, { from, to }: Lines) =>
  removed > 0 && before <= to && before + removed > from;

/** Of the places where the quote stands whole, the nearest. */
function findQuote({ quote, from, to }: Anchor, lines: string[]): Lines | undefined {
  if (quote.every((line) => !line)) return undefined;
  const short = lines.map(shorten);
  const starts = short.flatMap((_, index) =>
    quote.every((line, at) => line.trim() === short[index + at]) ? index + 1 : [],
  );
  const [start] = starts.sort((a, b) => Math.abs(a - from) - Math.abs(b - from));
  return start ? { from: start, to: start + to - from } : undefined;
}

/** Undefined if that takes too long. */
function blocksBetween(then: string[], now: string[]): Block[] | undefined {
  const parts = diffArrays(then, now, { timeout: DIFF_TIMEOUT_MS });
  const lines = parts?.flatMap(({ added, removed, value }) => value.map(() => (added ? "+" : removed ? "-" : " ")));
  return lines && blocksOf([{ oldStart: 1, newStart: 1, lines }]);
}

/** Lines that the work has put right beside them are a change to them; a neighbour that was edited is none. */
function through(blocks: Block[], lines: Lines, isOwn: (line: number) => boolean): Followed {
  const adds = ({ before, after, removed }: Block) =>
    removed === 0 && before >= lines.from && before <= lines.to + 1 && isOwn(after);
  const changed = blocks.some((block) => takesFrom(block, lines) || adds(block));
  return { from: lineAfter(blocks, lines.from), to: lineAfter(blocks, lines.to), changed };
}

/** The lines that stand exactly once in each version, in their earlier order, with both their numbers. */
function landmarksOf(then: string[], now: string[]): Array<{ was: number; is: number }> {
  const [before, after] = [then, now].map((lines) => {
    const numbers = new Map<string, number>();
    for (const [index, line] of lines.entries())
      if (/\w/.test(line)) numbers.set(line, numbers.has(line) ? 0 : index + 1);
    return numbers;
  });
  return [...(before ?? [])]
    .map(([line, was]) => ({ was, is: after?.get(line) ?? 0 }))
    .filter(({ was, is }) => was && is);
}

/**
 * A diff knows no moves, and takes one function for another that looks alike. So where the nearest landmark above the
 * lines is not where the diff puts it, only the stretch that begins with that landmark is compared.
 */
function followMove(
  lines: Lines,
  then: string[],
  now: string[],
  blocks: Block[],
  isOwn: (line: number) => boolean,
): Followed | undefined {
  const landmarks = landmarksOf(then, now);
  const start = landmarks.findLast(({ was }) => was <= lines.from);
  if (!start || lineAfter(blocks, start.was) === start.is) return undefined;
  const endThen = landmarks.find(({ was }) => was > lines.to)?.was ?? Infinity;
  const foreign = landmarks.filter(({ was, is }) => is > start.is && (was < start.was || was >= endThen));
  const endNow = foreign.reduce((first, { is }) => Math.min(first, is), Infinity);
  const within = blocksBetween(then.slice(start.was - 1, endThen - 1), now.slice(start.is - 1, endNow - 1));
  if (!within) return undefined;
  const [up, down] = [start.was - 1, start.is - 1];
  const inner = through(within, { from: lines.from - up, to: lines.to - up }, (line) => isOwn(line + down));
  const [from, to] = [inner.from + down, inner.to + down];
  // Lines that moved along with their surroundings are as they were.
  const isAlone = then[lines.from - 2] !== now[from - 2] && then[lines.to] !== now[to];
  return { from, to, changed: inner.changed || isAlone };
}

/** `own` are the changes that the work itself makes to the file. Without the earlier version, the quote is looked for. */
export function followLines(anchor: Anchor, then: string[] | null, now: string[], own: Block[]): Followed {
  const blocks = then && blocksBetween(then, now);
  if (!then || !blocks) {
    const found = findQuote(anchor, now);
    return { from: (found ?? anchor).from, to: (found ?? anchor).to, changed: !found };
  }
  const isOwn = (line: number) => own.some(({ after, added }) => after <= line && line < after + added);
  return followMove(anchor, then, now, blocks, isOwn) ?? through(blocks, anchor, isOwn);
}
