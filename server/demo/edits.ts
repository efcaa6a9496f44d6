import type { Edit } from "./script.ts";

/** Applying an edit twice changes nothing, so an agent that was interrupted can begin again. */
export function applyEdit(content: string, { text, replaces }: Edit): string {
  if (content.includes(text)) return content;
  return replaces && content.includes(replaces) ? content.replace(replaces, () => text) : content + text;
}

export function revertEdit(content: string, { text, replaces = "" }: Edit): string {
  return content.replace(text, () => replaces);
}
