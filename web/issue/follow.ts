import { diffArrays } from "diff";
import { spellOut } from "#shared/misleading.ts";
import type { FileDiff } from "#shared/review.ts";
import { cut } from "#shared/text.ts";
import type { Anchor } from "#shared/threads.ts";
import { type Block, blocksOf, lineAfter } from "./blocks.ts";

/** Where a remark's lines are in another version of the code, and whether they have changed. */

const QUOTE = { lines: 4, length: 120 };
const STAMP_LENGTH = 10;
/** The digest of a file that the work does not touch. */
const ABSENT = "0";
const DIFF_TIMEOUT_MS = 1000;

export interface Placed {
  /** As if the remark were made now. */
  anchor: Anchor;
  /** Undefined if it is not known how the code was. */
  changed?: boolean;
}

type Lines = Pick<Anchor, "from" | "to">;
type ReadLines = (hash: string) => Promise<string[] | null>;

const shorten = (line: string) => cut(spellOut(line).trim(), QUOTE.length);

export const quoteOf = (lines: string[]) => lines.slice(0, QUOTE.lines).map(shorten);

/** The file before the change for removed lines, else after it. */
export const blobOf = (file: FileDiff, removed: boolean) =>
  (removed ? file.before : file.after)?.hash.slice(0, STAMP_LENGTH) ?? "";

export const countsIn = (anchor: Anchor, file: FileDiff) =>
  !!anchor.blob && anchor.blob === blobOf(file, anchor.removed);

/** A file may be renamed or come twice, and an agent may give only the end of its path. */
export function fileOf<File extends FileDiff>(anchor: Anchor, files: File[]): File | undefined {
  const path = anchor.path.replace(/^\.\//, "");
  if (!path) return undefined;
  const named = files.filter((file) => file.path === path || file.renamedFrom === path);
  const alike = () =>
    files.filter((file) =>
      anchor.blob || anchor.digest
        ? countsIn(anchor, file)
        : file.path.endsWith(`/${path}`) || path.endsWith(`/${file.path}`),
    );
  if (named.length > 0) return named.find((file) => countsIn(anchor, file)) ?? named.at(-1);
  const [only, ...others] = alike();
  return others.length === 0 ? only : undefined;
}

const takesFrom = ({ before, removed }: Block, { from, to }: Lines) =>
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

/** Lines that the work has put right beside them are a change to them; a neighbour that was edited is none. */
function followLines(anchor: Anchor, then: string[] | null, now: string[], own: Block[]): Lines & { changed: boolean } {
  const parts = then && diffArrays(then, now, { timeout: DIFF_TIMEOUT_MS });
  if (!parts) {
    const found = findQuote(anchor, now);
    return { ...(found ?? anchor), changed: !found };
  }
  const lines = parts.flatMap(({ added, removed, value }) => value.map(() => (added ? "+" : removed ? "-" : " ")));
  const blocks = blocksOf([{ oldStart: 1, newStart: 1, lines }]);
  const isOwn = (line: number) => own.some(({ after, added }) => after <= line && line < after + added);
  const adds = ({ before, after, removed }: Block) =>
    removed === 0 && before >= anchor.from && before <= anchor.to + 1 && isOwn(after);
  const cuts = blocks.filter((block) => takesFrom(block, anchor));
  const moved = cuts.length > 0 && cuts.every(({ added }) => added === 0) && findQuote(anchor, now);
  const place = moved || { from: lineAfter(blocks, anchor.from), to: lineAfter(blocks, anchor.to) };
  return { ...place, changed: cuts.length > 0 || blocks.some(adds) };
}

async function digestOf(parts: string[]): Promise<string> {
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-1", new TextEncoder().encode(parts.join("\n"))));
  return Array.from(bytes.slice(0, STAMP_LENGTH / 2), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function placeLines(anchor: Anchor, file: FileDiff, read: ReadLines): Promise<Placed> {
  const own = blocksOf(file.hunks);
  const blob = blobOf(file, anchor.removed);
  let placed: Placed = { anchor: { ...anchor, blob }, changed: !countsIn(anchor, file) };
  const hash = (anchor.removed ? file.before : file.after)?.hash;
  const [then, now] =
    placed.changed && hash ? await Promise.all([anchor.blob ? read(anchor.blob) : null, read(hash)]) : [];
  if (now?.length) {
    const { changed, ...lines } = followLines(anchor, then ?? null, now, anchor.removed ? [] : own);
    const [from = 1, to = from] = [lines.from, lines.to].map((line) => Math.min(line, now.length));
    placed = { anchor: { ...anchor, blob, from, to, quote: quoteOf(now.slice(from - 1, to)) }, changed };
  } else if (placed.changed) {
    return { anchor: { ...anchor, blob: "", digest: file.digest }, changed: file.digest !== anchor.digest };
  }
  const replacement = own.filter((block) => takesFrom(block, placed.anchor)).flatMap(({ lines }) => lines);
  placed.anchor.digest = anchor.removed ? await digestOf(replacement) : "";
  return placed;
}

async function placeAnew(anchor: Anchor, files: FileDiff[], read: ReadLines): Promise<Placed> {
  if (!anchor.path) {
    const digests = files.filter(({ folded }) => folded !== "tracker").map(({ digest }) => digest);
    return { anchor: { ...anchor, digest: await digestOf(digests) } };
  }
  const file = fileOf(anchor, files);
  if (!file) return { anchor: { ...anchor, blob: "", digest: ABSENT } };
  if (anchor.from) return placeLines({ ...anchor, path: file.path }, file, read);
  const digests = files.filter(({ path }) => path === file.path).map(({ digest }) => digest);
  return { anchor: { ...anchor, path: file.path, digest: await digestOf(digests) } };
}

export async function placeOn(anchor: Anchor, files: FileDiff[], read: ReadLines): Promise<Placed> {
  const placed = await placeAnew(anchor, files, read);
  const isKnown = Boolean(anchor.blob || anchor.digest);
  return { ...placed, changed: isKnown ? placed.changed || placed.anchor.digest !== anchor.digest : undefined };
}
