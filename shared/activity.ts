import type { Transition } from "./vocabulary.ts";

/** What the Agents page shows. Times are epoch milliseconds. */

/** How many entries each project's feed keeps. */
export const FEED_LENGTH = 500;

/** How far back an agent's strip reaches, and how much time one of its bars covers. */
export const STRIP_SPAN = 3 * 60 * 60_000;
export const STRIP_STEP = 5 * 60_000;

/** A change of status. `unstart` gives a started issue back. */
export type Move = Transition | "unstart";

export type Happening = {
  /** The same however often, and by whichever route, td reports it. */
  id: string;
  /** Empty for the log of a work session that has tagged no issue. */
  issue: string;
  /** Empty when td no longer says who it was. */
  session: string;
  time: number;
  text: string;
} & (
  | { source: "log" /** The log's type, which can be any word. */; kind: string }
  | { source: "move"; kind: Move }
  | { source: "note"; kind: "handoff" | "comment" }
  | { source: "edit"; kind: "create" | "update" | "delete" | "restore" }
);

/** `order` settles ties, since td's times are whole seconds. Long text is cut. */
export type FeedEntry = Happening & { order: number };

export const newestFirst = (a: FeedEntry, b: FeedEntry) => b.time - a.time || b.order - a.order;

/** What one session has been doing. */
export interface Trace {
  /** The session's id. */
  id: string;
  /** When it last wrote anything. */
  last: number;
  /** Its latest log, cut short. */
  line?: Happening;
  /** The issues that it took up last, each with the time of its latest start. */
  tasks: Array<[issue: string, since: number]>;
  /** Counts for each recent step of time that has any, numbered from the epoch. */
  bars: Array<[step: number, logs: number, handoffs: number]>;
  /** Its process was seen running, and has ended since. */
  exited?: true;
}

/** A decision, or an approach with what came of it. */
export interface Decision {
  id: string;
  issue: string;
  session: string;
  time: number;
  /** `result` is one that follows nothing tried. */
  kind: string;
  text: string;
  results?: string[];
  handedOff?: true;
}
