import { isUtf8 } from "node:buffer";
import { lstatSync, readFileSync } from "node:fs";
import type { Unread } from "#shared/context.ts";
import { type Fields, splitFrontMatter } from "./front-matter.ts";
import { MAX_FILE_BYTES } from "./limits.ts";
import { type Mention, mentionsOf } from "./mentions.ts";
import { type Outline, outlineOf } from "./outline.ts";
import { isMarkdown } from "./places.ts";

interface Line {
  line: number;
  text: string;
}

export interface Document extends Outline {
  unread: Unread | null;
  /** Without a byte order mark, and with Unix line ends. */
  text: string;
  fields: Fields;
  bodyLine: number;
  /** The lines that an agent is given: no front matter, comments, or blank lines at either end. */
  loadedLines: Line[];
  mentions: Mention[];
  modified: number | null;
}

function loadedLinesOf(body: string, bodyLine: number, { commentLines }: Outline): Line[] {
  const lines = body
    .split("\n")
    .map((text, row) => ({ line: bodyLine + row, text }))
    .filter(({ line }) => !commentLines.has(line));
  const isFilled = ({ text }: Line) => text.trim() !== "";
  return lines.slice(Math.max(0, lines.findIndex(isFilled)), lines.findLastIndex(isFilled) + 1);
}

export function parseDocument(source: string, modified: number | null = null): Document {
  const text = source.replace(/\r\n?/g, "\n");
  const { fields, body, bodyLine } = splitFrontMatter(text);
  const outline = outlineOf(body, bodyLine);
  const recorded = Date.parse(fields.modified || fields.metadata.modified);
  return {
    ...outline,
    unread: null,
    text,
    fields,
    bodyLine,
    loadedLines: loadedLinesOf(body, bodyLine, outline),
    mentions: mentionsOf(outline),
    modified: recorded || modified,
  };
}

export const unreadDocument = (unread: Unread): Document => ({ ...parseDocument(""), unread });

/** UTF-16, as Windows PowerShell saves it, begins with a mark that is no UTF-8, and has zero bytes. */
function documentOf(bytes: Buffer, modified: number): Document {
  return !isUtf8(bytes) && bytes.includes(0)
    ? unreadDocument("utf-16")
    : parseDocument(new TextDecoder().decode(bytes), modified);
}

/** Reads files for one scan, taking over from the scan before it what has not changed. */
export class Documents {
  private readonly read = new Map<string, { version: string; document: Document }>();
  private readonly earlier: Documents["read"];

  constructor(previous?: Documents) {
    this.earlier = previous?.read ?? new Map();
  }

  /** `real` must come from `Disk.locate`, which is what confines it. */
  at(real: string): Document {
    if (!isMarkdown(real)) return unreadDocument("not-markdown");
    try {
      const stats = lstatSync(real);
      if (!stats.isFile()) return unreadDocument("unreadable");
      if (stats.size > MAX_FILE_BYTES) return unreadDocument("too-large");
      const version = [stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs].join();
      const known = this.read.get(real) ?? this.earlier.get(real);
      const document = known?.version === version ? known.document : documentOf(readFileSync(real), stats.mtimeMs);
      this.read.set(real, { version, document });
      return document;
    } catch {
      return unreadDocument("unreadable");
    }
  }
}
