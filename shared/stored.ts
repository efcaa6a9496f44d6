/** The user's own state, which is no business of td's: each value is one string under one of these names. */
export type StoredName =
  | "theme"
  | "diff:view"
  | "inbox:silence"
  | "inbox:notify"
  | "inbox:looked"
  | "inbox:aside"
  | "told-of-claims"
  | `${"draft" | "attempt" | "ticks" | "ticks-round"}:${string}`;
