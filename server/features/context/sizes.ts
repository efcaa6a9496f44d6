import type { ContextFile } from "#shared/context.ts";
import type { Document } from "./documents.ts";
import { MAX_INDEX_BYTES, MAX_INDEX_LINES, MAX_SKILL_DESCRIPTION } from "./limits.ts";
import type { Source } from "./sources.ts";

const BYTES_PER_TOKEN = 4;

/** Where loading a memory index stops, and at which limit. */
export function indexCut(document: Document): { line: number; limit: string } | null {
  let bytes = -1;
  for (const [count, { line, text }] of document.loadedLines.entries()) {
    bytes += Buffer.byteLength(text) + 1;
    if (count === MAX_INDEX_LINES) return { line, limit: `${MAX_INDEX_LINES} lines` };
    if (bytes > MAX_INDEX_BYTES) return { line, limit: `${MAX_INDEX_BYTES / 1000} KB` };
  }
  return null;
}

function skillListing({ fields, passages }: Document): string {
  const description = `${fields.description || passages[0]?.text || ""} ${fields.when_to_use}`.trim();
  return `${fields.name} ${description.slice(0, MAX_SKILL_DESCRIPTION)}`.trim();
}

/** The text that reaches an agent when the file loads. */
export function loadedText({ kind, document }: Source): string {
  if (kind === "skill") return skillListing(document);
  const end = (kind === "index" && indexCut(document)?.line) || Number.POSITIVE_INFINITY;
  return document.loadedLines
    .filter(({ line }) => line < end)
    .map(({ text }) => text)
    .join("\n");
}

export function toContextFile(source: Source): ContextFile {
  const { path, kind, importedBy, document } = source;
  const text = loadedText(source);
  return {
    path,
    kind,
    importedBy,
    unread: document.unread,
    lines: text ? text.split("\n").length : 0,
    tokens: Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN),
    modified: document.modified,
    scope: kind === "scoped-rule" ? document.fields.paths : [],
    cutAt: kind === "index" ? (indexCut(document)?.line ?? null) : null,
  };
}
