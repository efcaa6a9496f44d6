import type { HandoffEvent } from "./events.ts";

/**
 * What agents know about a project, and what is wrong with it. All of it is read-only.
 *
 *   GET …/context                  → ContextReport
 *   GET …/context/file?path=PATH   → ContextText
 *   GET …/context/search?q=WORDS   → ContextHit[]
 *   GET …/context/handoffs         → CurrentHandoffs
 */

export type Loading = "start" | "demand" | "state";

/** Each kind of file, in the order shown, with when an agent reads it. */
export const LOADING = {
  instructions: "start",
  import: "start",
  rule: "start",
  index: "start",
  skill: "start",
  handoff: "state",
  status: "state",
  "scoped-rule": "demand",
  nested: "demand",
  memory: "demand",
  "manual-skill": "demand",
  gotchas: "demand",
  decision: "demand",
  doc: "demand",
} as const satisfies Record<string, Loading>;
export type FileKind = keyof typeof LOADING;

/** These arrive as messages, which compacting a conversation summarises away. */
export const isLostOnCompaction = (kind: FileKind) => kind === "scoped-rule" || kind === "nested";

/** Why a file is listed without its text. */
export type Unread = "outside" | "not-markdown" | "too-large" | "utf-16" | "unreadable";

export interface ContextFile {
  /** Relative to the project's root, or starting with `~/` or `/` for the user's own files. */
  path: string;
  kind: FileKind;
  unread: Unread | null;
  /** The size of what an agent is given: a skill's description, a memory index up to its cut. */
  lines: number;
  tokens: number;
  /** Epoch milliseconds. */
  modified: number | null;
  importedBy: string | null;
  /** The globs of a path-scoped rule. */
  scope: string[];
  /** The first line of a memory index that is not loaded. */
  cutAt: number | null;
}

type Check =
  | "too-large"
  | "too-long"
  | "index-cut"
  | "unindexed"
  | "repeated-heading"
  | "repeated-memory"
  | "dead-import"
  | "dead-link"
  | "dead-path"
  | "no-td";

export interface Finding {
  check: Check;
  path: string;
  line: number;
  problem: string;
  advice: string;
}

export type Suggestion = "keep" | "update" | "delete" | "move";

/** A topic file, or an entry of the index that points to none. */
export interface ReviewedMemory {
  path: string;
  line: number;
  title: string;
  modified: number;
  evidence: string[];
  suggestion: Suggestion;
}

export interface ContextReport {
  files: ContextFile[];
  findings: Finding[];
  /** From status.md. */
  failedApproaches: string[];
  memoryFolder: string;
  memories: ReviewedMemory[];
  cleanupPrompt: string;
  /** Set when the project is past a limit, and says what was left out. */
  partial: string | null;
}

export interface ContextText {
  text: string;
  /** The first line after the front matter. */
  bodyLine: number;
  /** The links, imports and paths that lead to another listed file. An import is written with its `@`. */
  links: Array<{ line: number; written: string; isLink: boolean; path: string }>;
}

export interface ContextHit {
  path: string;
  line: number;
  excerpt: string;
}

/** The id under which `CurrentHandoffs` goes stale by itself, leaving the files alone. */
export const HANDOFFS = "handoffs";

export interface CurrentHandoffs {
  /** The latest one of each unfinished issue, newest first. Only the first few are sent. */
  handoffs: HandoffEvent[];
  total: number;
  /** Issues in progress with no handoff that says anything. */
  without: string[];
}
