import { byText } from "./order.ts";
import type { ApprovedCode } from "./review.ts";
import type { Remark, Thread } from "./threads.ts";
import type { Transition } from "./vocabulary.ts";

/** What happened to an issue, as server/timeline reads it from td's records. Nothing else interprets their text. */

/** `unstart` is an agent giving an issue back, and `release` the user taking it away. */
export type StatusChange = Transition | "unstart" | "release";

export const LOG_KINDS = ["progress", "decision", "blocker", "hypothesis", "tried", "result"] as const;

export type EventKind =
  | StatusChange
  | (typeof LOG_KINDS)[number]
  /** Reviews that leave the issue in review. */
  | ("approval_recorded" | "changes_requested")
  | ("handoff" | "comment" | "answer")
  | ("create" | "edit" | "delete" | "restore");

export interface Answer {
  /** Empty for a note that answers nothing in particular. */
  question: string;
  answer: string;
}

export interface TimelineEvent {
  /** The same however often, and by whichever route, td reports it. */
  id: string;
  /** Empty for the log of a work session that has tagged no issue. */
  issue: string;
  /** Epoch milliseconds, with a fraction where that keeps an issue's events in order. */
  time: number;
  /** `tracker` is td acting of its own accord, as when an epic follows its children. */
  actor: "user" | "agent" | "tracker";
  /** Empty when td no longer says who it was. */
  session: string;
  kind: EventKind;
  /** The author's own words, without td's. */
  text: string;
  /** The status that it led to, if it changed that. */
  status?: string;
  /** A few words beside the kind: how an approval came about, or a log type that td does not know. */
  note?: string;
  /** For an approval, the session that did the work. */
  worker?: string;
  /** For the user's approval, what it covers. */
  code?: ApprovedCode;
  /** `to` is the id of the question, if it was open at the time. */
  answers?: Array<Answer & { to?: string }>;
  /** Those that it carries. They are not in `text`. */
  remarks?: Remark[];
  /** Set when all of its text stands in threads. */
  inThreads?: true;
}

export const HANDOFF_PARTS = ["done", "remaining", "decisions", "uncertain"] as const;
export type HandoffPart = (typeof HANDOFF_PARTS)[number];

/** `assembled` is what td puts together from the log when an agent submits without a handoff. */
export type HandoffForm = "written" | "assembled" | "placeholder" | "empty";

export interface HandoffEvent extends TimelineEvent, Record<HandoffPart, string[]> {
  kind: "handoff";
  form: HandoffForm;
  /** Its items that only fill a part, such as "None". */
  fillers: string[];
}

/** Something that an agent needs from the user: a blocker, or an Uncertain item of its latest handoff. */
export interface Question extends Pick<TimelineEvent, "id" | "time" | "session" | "text"> {
  kind: "blocker" | "question";
  /** The user answered this, but `td show` no longer prints it. */
  lostAnswer?: string;
}

export interface Timeline {
  /** Oldest first. */
  events: TimelineEvent[];
  /** The latest. */
  handoff: HandoffEvent | null;
  /** Those still open, blockers first. */
  questions: Question[];
  /** In the order in which they were opened. */
  threads: Thread[];
}

export const isHandoff = (event: TimelineEvent): event is HandoffEvent => event.kind === "handoff";

/** An agent's own line about the work. */
export const isAgentLog = ({ actor, kind }: TimelineEvent) =>
  actor === "agent" && LOG_KINDS.some((log) => log === kind);

export const newestFirst = (a: TimelineEvent, b: TimelineEvent) => b.time - a.time || byText(a.id, b.id);

/** The items of one part that say something. */
export const itemsIn = (handoff: HandoffEvent, part: HandoffPart) =>
  handoff[part].filter((item) => !handoff.fillers.includes(item));
