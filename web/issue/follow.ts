import type { FileDiff } from "#shared/review.ts";
import { type Anchor, namesItsCode } from "#shared/threads.ts";
import { blocksOf } from "./blocks.ts";
import { followLines, quoteOf, takesFrom } from "./follow-lines.ts";

/** Where a remark belongs in another version of the code, and whether that has changed. */

const STAMP_LENGTH = 10;
/** The digest of a file that the work does not touch. */
const ABSENT = "0";

export interface Placed {
  /** As if the remark were made now. */
  anchor: Anchor;
  /** Undefined if it is not known how the code was. */
  changed?: boolean;
}

type ReadLines = (hash: string) => Promise<string[] | null>;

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
      namesItsCode(anchor) ? countsIn(anchor, file) : file.path.endsWith(`/${path}`) || path.endsWith(`/${file.path}`),
    );
  if (named.length > 0) return named.find((file) => countsIn(anchor, file)) ?? named.at(-1);
  const [only, ...others] = alike();
  return others.length === 0 ? only : undefined;
}

async function digestOf(parts: string[]): Promise<string> {
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-1", new TextEncoder().encode(parts.join("\n"))));
  return Array.from(bytes.slice(0, STAMP_LENGTH / 2), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function placeOnFile(anchor: Anchor, files: FileDiff[]): Promise<Placed> {
  const digests = files.filter(({ path }) => path === anchor.path).map(({ digest }) => digest);
  return { anchor: { ...anchor, digest: await digestOf(digests) } };
}

async function placeLines(anchor: Anchor, file: FileDiff, read: ReadLines): Promise<Placed> {
  const own = blocksOf(file.hunks);
  const blob = blobOf(file, anchor.removed);
  let placed: Placed = { anchor: { ...anchor, blob }, changed: !countsIn(anchor, file) };
  const hash = (anchor.removed ? file.before : file.after)?.hash;
  const [then, now] =
    placed.changed && hash ? await Promise.all([anchor.blob ? read(anchor.blob) : null, read(hash)]) : [];
  // An agent may name a line that never was.
  if (now && !namesItsCode(anchor) && anchor.from > now.length)
    return placeOnFile({ ...anchor, from: 0, to: 0 }, [file]);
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
  return placeOnFile({ ...anchor, path: file.path }, files);
}

export async function placeOn(anchor: Anchor, files: FileDiff[], read: ReadLines): Promise<Placed> {
  const placed = await placeAnew(anchor, files, read);
  const isKnown = namesItsCode(anchor);
  return { ...placed, changed: isKnown ? placed.changed || placed.anchor.digest !== anchor.digest : undefined };
}
