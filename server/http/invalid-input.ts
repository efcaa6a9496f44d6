import type { z } from "zod";
import { FIELD_NAMES } from "#shared/edits.ts";

const NAMES: Record<string, string> = { ...FIELD_NAMES, q: "search", addLabels: "labels", removeLabels: "labels" };
const KINDS: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "a JSON object",
};

const quoted = (word: unknown) => `“${String(word).slice(0, 40)}”`;
const either = (words: unknown[]) => new Intl.ListFormat("en", { type: "disjunction" }).format(words.map(quoted));
const amount = (count: number | bigint, origin: string) =>
  `${count.toLocaleString("en")}${origin === "string" ? " characters" : origin === "array" ? " items" : ""}`;

function faultOf(issue: z.core.$ZodRawIssue): string {
  switch (issue.code) {
    case "invalid_type":
      return issue.input === undefined ? "is missing" : `must be ${KINDS[issue.expected] ?? "of another kind"}`;
    case "too_small":
      return issue.minimum === 1 ? "cannot be empty" : `must be at least ${amount(issue.minimum, issue.origin)}`;
    case "too_big":
      return `may be ${amount(issue.maximum, issue.origin)} at most`;
    case "invalid_value":
      return `must be ${either(issue.values)}`;
    default:
      return "is not valid";
  }
}

/** Says in a plain sentence what is wrong with an input, unless its check brings a sentence of its own. */
export function toSentence(issue: z.core.$ZodRawIssue): string {
  if (issue.code === "unrecognized_keys") return `${quoted(issue.keys[0])} cannot be set here.`;
  const field = issue.path?.findLast((key) => typeof key === "string");
  return `The ${field ? (NAMES[field] ?? field) : "request's body"} ${faultOf(issue)}.`;
}
