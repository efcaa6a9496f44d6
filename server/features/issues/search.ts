import type { History } from "#server/replica/history.ts";
import type { Replica } from "#server/replica/replica.ts";
import type { SearchHit } from "#shared/api.ts";

const BEFORE_MATCH = 30;
const EXCERPT_LENGTH = 140;

interface Found {
  field: SearchHit["field"];
  text: string;
}

/** Newer entries are looked at first. */
function findIn({ description, acceptance, handoffs, logs }: History, word: RegExp): Found | undefined {
  if (word.test(description)) return { field: "description", text: description };
  if (word.test(acceptance)) return { field: "acceptance", text: acceptance };
  for (const { done, remaining, decisions, uncertain } of handoffs.toReversed()) {
    const text = [...done, ...remaining, ...decisions, ...uncertain].find((item) => word.test(item));
    if (text) return { field: "handoff", text };
  }
  const log = logs.findLast(({ message }) => word.test(message));
  return log && { field: "log", text: log.message };
}

function excerptOf(text: string, word: RegExp): string {
  const start = Math.max(0, text.search(word) - BEFORE_MATCH);
  const end = start + EXCERPT_LENGTH;
  // The cut may fall inside a surrogate pair.
  const line = text
    .slice(start, end)
    .replace(/\p{Surrogate}/gu, "")
    .replace(/\s+/g, " ")
    .trim();
  return `${start > 0 ? "…" : ""}${line}${end < text.length ? "…" : ""}`;
}

/** The issues in which every word occurs, at least one of them outside the id, title and labels. */
export function search({ issues, histories }: Replica, query: string): SearchHit[] {
  const words = [...new Set(query.match(/\S+/g))].map(
    (word) => new RegExp(word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "i"),
  );
  const hits: SearchHit[] = [];
  for (const [id, history] of histories) {
    const issue = issues.get(id);
    const heading = `${id} ${issue?.title} ${issue?.labels.join(" ")}`;
    const [first, ...others] = words.filter((word) => !word.test(heading));
    const found = first && findIn(history, first);
    if (!found || !others.every((word) => findIn(history, word))) continue;
    hits.push({ id, field: found.field, excerpt: excerptOf(found.text, first) });
  }
  return hits;
}
