import { QueryError } from "#tracker/query/tokens.ts";
import { Refusal } from "#tracker/rules/refusal.ts";

export * from "#tracker/rules/refusal.ts";

/** Whatever was thrown, in the one form that the doors report. */
export function asRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof QueryError) return new Refusal("invalid", `invalid TDQ query: ${error.message}`, "query --help");
  return new Refusal("internal", error instanceof Error ? error.message : String(error));
}
