import { MAX_TEXT_BYTES } from "./limits.ts";

/** The user's own state, which is no business of td's: each value is one string under one of these names. */
export type StoredName =
  | "theme"
  | "diff:view"
  | "diff:whitespace"
  | "diff:tree"
  | "editor"
  | "inbox:silence"
  | "inbox:notify"
  | "inbox:looked"
  | "told-of-claims"
  | `${"draft" | "attempt" | (typeof MARKS)[number]}:${string}`;

/** Marks pile up and are cheap to make again, so the oldest give way when the store is full. Nothing else does. */
const MARKS = ["snooze", "ticks", "ticks-round", "viewed", "reading"] as const;
export const isMark = (name: string) => MARKS.some((kind) => name.startsWith(`${kind}:`));
export const isDraft = (name: string) => name.startsWith("draft:");

export interface StoredValue {
  name: string;
  /** Empty once it is deleted. */
  value: string;
  /** Epoch milliseconds, and later than the value that it replaced. */
  changed: number;
  /** Shared by the changes that a browser makes in a row, without hearing from the server in between. */
  series: string;
}

export interface ValueChange extends StoredValue {
  /** When the value that its series began from was changed; 0 if there was none. */
  base: number;
}

/** A change that is in neither list has been stored. */
export interface SaveResult {
  /** What has been stored from elsewhere since a change's base. The page merges, and sends the change again. */
  conflicts: StoredValue[];
  refusals: Array<{ name: string; message: string }>;
}

export const MAX_VALUES = 3000;
export const MAX_STORED_BYTES = 20 * MAX_TEXT_BYTES;
/** An edit's draft holds its text and the one that it began from. */
export const MAX_VALUE_BYTES = 4 * MAX_TEXT_BYTES;
export const MAX_CHANGES_AT_ONCE = 20;
export const VALUE_TOO_LONG = `a draft may hold ${MAX_VALUE_BYTES / 1e6} MB at most. Shorten it.`;

export const sizeOf = ({ name, value }: StoredValue) => new TextEncoder().encode(JSON.stringify([name, value])).length;
