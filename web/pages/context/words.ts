import type { ContextFile, FileKind, Unread } from "#shared/context.ts";
import { plural } from "#web/ui/words.tsx";
import { shortPath } from "./links.tsx";

const KINDS: Record<FileKind, string> = {
  instructions: "Instructions",
  import: "Import",
  rule: "Rule",
  index: "Memory index",
  skill: "Skill's description",
  handoff: "Re-entry point",
  status: "History",
  "scoped-rule": "Rule",
  nested: "Nested instructions",
  memory: "Memory topic",
  "manual-skill": "Skill run by hand",
  gotchas: "Gotchas",
  decision: "Decision record",
  doc: "Doc",
};

export const UNREAD: Record<Unread, string> = {
  outside: "Not read: it leads outside the project",
  "utf-16": "Not read: it is UTF-16 or binary. Save it as UTF-8",
  "not-markdown": "Not read: it is not Markdown",
  "too-large": "Skipped: over 4 MiB",
  unreadable: "It could not be read",
};

export function roleOf({ kind, importedBy, scope, cutAt }: ContextFile): string {
  if (importedBy) return `Imported by ${shortPath(importedBy)}`;
  if (scope.length > 0) return `Rule for ${scope.join(", ")}`;
  return cutAt ? `${KINDS[kind]}, cut at line ${cutAt}` : KINDS[kind];
}

export function sizeOf(files: ContextFile[]): string {
  const total = (measure: "lines" | "tokens") => files.reduce((sum, file) => sum + file[measure], 0);
  return `${plural(total("lines"), "line")} · ~${plural(total("tokens"), "token")}`;
}
