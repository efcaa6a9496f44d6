import { PRIORITIES, STATUSES, TYPES } from "#shared/vocabulary.ts";
import { Refusal } from "./refusal.ts";

export const WORDS = { status: STATUSES, type: TYPES, priority: PRIORITIES };
export type WordKind = keyof typeof WORDS;

/** Other spellings that people and agents type, by the word that they mean. */
const SYNONYMS: Record<string, string[]> = {
  in_review: ["review"],
  bug: ["fix"],
  feature: ["story"],
  chore: ["docs", "refactor", "test"],
  P0: ["0", "critical", "highest"],
  P1: ["1", "high"],
  P2: ["2", "medium", "normal", "default"],
  P3: ["3", "low"],
  P4: ["4", "lowest", "none"],
};

/** The proper spelling of a status, type or priority, or undefined if it is none. */
export function spell(kind: WordKind, typed: string): string | undefined {
  const word = typed.trim().toLowerCase().replace("-", "_");
  return WORDS[kind].find((known) => known.toLowerCase() === word || SYNONYMS[known]?.includes(word));
}

export function mustSpell(kind: WordKind, typed: string): string {
  const word = spell(kind, typed);
  if (!word) throw new Refusal("invalid", `invalid ${kind}: ${typed} (use ${WORDS[kind].join(", ")})`);
  return word;
}

export function fullId(typed: string): string {
  const id = typed.trim().toLowerCase();
  return id.startsWith("td-") ? id : `td-${id}`;
}

export function splitList(items: string[]): string[] {
  const parts = items.flatMap((item) => item.split(",")).map((part) => part.trim());
  return [...new Set(parts.filter(Boolean))];
}

/** `bug: Login fails` is a bug called `Login fails`. */
export function cutTypePrefix(title: string): { title: string; type?: string } {
  const [, prefix = "", rest = ""] = /^(\w+):\s*(\S.*)$/s.exec(title) ?? [];
  const type = TYPES.find((known) => known === prefix.toLowerCase());
  return type ? { title: rest, type } : { title };
}
