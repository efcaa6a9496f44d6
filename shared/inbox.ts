import { isRejection, isStart, isSubmission, isUnblocking, readLogs } from "./log-lines.ts";
import { DEFAULT_LOGS } from "./markers.ts";
import { byText } from "./order.ts";
import { saysSomething, timeOf } from "./story.ts";
import type { Issue, IssueDetail, Log } from "./td.ts";

/** An issue that waits for the human. Silence is not among these: it follows from the rows and the clock. */
export interface InboxItem {
  /** The issue's id. An issue has one item, for the most urgent thing about it. */
  id: string;
  kind: "review" | "blocked" | "blocker" | "question";
  /** Since when it has waited, in epoch milliseconds. */
  since: number;
  /** The start of the blocker or question. */
  note: string;
  /** Differs once there is something new to see, which ends a snooze or dismissal. Empty until the logs are read. */
  stamp: string;
  resubmitted?: true;
  /** An approval is on record, and the issue only waits to be closed. */
  approved?: true;
  /** A reviewer has requested changes, and the work has not been submitted since. */
  disputed?: true;
}

/** Something that an agent asked of the human. */
export interface Ask {
  kind: "blocker" | "question";
  text: string;
  time: number;
  session: string;
}

/** As much of an issue's detail as its questions and answers need. */
export interface Thread extends Pick<IssueDetail, "logs" | "comments" | "latest_handoff"> {
  issue: Pick<Issue, "status" | "created_at" | "updated_at">;
}

export interface Answer {
  /** Empty for a note that answers nothing in particular. */
  question: string;
  answer: string;
}

/** How an answer gets into `td show`: as a transition's reason, or at the end of the description. */
export const ANSWER_ROUTES = ["unblock", "reject", "description"] as const;
export type AnswerRoute = (typeof ANSWER_ROUTES)[number];

const BLOCKED_PREFIX = "Blocked: ";
/** Two stamps of one write may fall into different seconds. */
const SAME_WRITE_MS = 1000;

const heading = (question: string) => `${question.trim().replace(/^/gm, "> ")}\n\nAnswer: `;

const quotes = (answer: string, question: string) => `\n\n${answer}`.includes(`\n\n${heading(question)}`);

/** The text of the comment, reason and description alike. Quoting the question is what marks it as answered. */
export function formatAnswers(answers: Answer[]): string {
  return answers
    .map(({ question, answer }) => `${question ? heading(question) : "Note from the human: "}${answer.trim()}`)
    .join("\n\n");
}

/** td's line for a transition after which earlier blockers are history. */
const movesOn = (log: Log) => [isUnblocking, isSubmission, isRejection, isStart].some((matches) => matches(log));

/**
 * A block can end without a log, as by `td update --status`. An agent's blocker may be worded like a block's, so such a
 * line is over only if the issue has been edited since, other than by a handoff.
 */
function wasLifted(log: Log, { issue, latest_handoff: handoff }: Thread): boolean {
  const lastWritten = Math.max(timeOf(log), handoff ? timeOf(handoff) + SAME_WRITE_MS : 0);
  const isEditedSince = Date.parse(issue.updated_at) > lastWritten;
  return issue.status !== "blocked" && log.message.startsWith(BLOCKED_PREFIX) && isEditedSince;
}

function blockersOf(thread: Thread, ownSessions: string[]): Ask[] {
  const { issue, logs } = thread;
  if (issue.status === "in_review") return [];
  const blocked = issue.status === "blocked";
  const ordered = readLogs(logs);
  const isOurs = ({ session_id }: Log) => ownSessions.includes(session_id);
  const textOf = ({ message }: Log) => message.replace(BLOCKED_PREFIX, "");
  // Our transitions log only their reason, so they are known by their author.
  const settles = (log: Log) => movesOn(log) || isOurs(log);
  const settled = ordered.findLastIndex(settles);
  // An answer that unblocks the issue ends only the blockers that it quotes.
  const isAnswering = (log: Log) => isOurs(log) && log.message.startsWith("> ") && isAnswer(log.message);
  const since = ordered.findLastIndex((log) => settles(log) && !isAnswering(log));
  const isOver = (log: Log, index: number) =>
    index < settled
      ? ordered.slice(index).some((later) => isAnswering(later) && quotes(later.message, textOf(log)))
      : wasLifted(log, thread);
  const asks = ordered
    .filter((log, index) => index > since && log.type === "blocker" && !isOver(log, index))
    .filter((log) => textOf(log) !== DEFAULT_LOGS.block)
    .map((log): Ask => ({ kind: "blocker", text: textOf(log), time: timeOf(log), session: log.session_id }));
  const last = ordered.findLast(({ type }, index) => type === "blocker" && index >= settled);
  if (!blocked || asks.length > 0 || (last && isOurs(last))) return asks;
  const time = Date.parse(last?.timestamp ?? ordered.at(-1)?.timestamp ?? issue.created_at);
  return [{ kind: "blocker", text: "Blocked, with no reason given.", time, session: last?.session_id ?? "" }];
}

/** The blockers and handoff questions that nobody has answered. */
export function openAsks(detail: Thread, ownSessions: string[]): Ask[] {
  const { issue, comments, latest_handoff: handoff } = detail;
  if (issue.status === "closed") return [];
  const questions = handoff
    ? handoff.uncertain
        .filter(saysSomething)
        .map((text): Ask => ({ kind: "question", text, time: timeOf(handoff), session: handoff.session_id }))
    : [];
  // Agents carry a question over from one handoff to the next, so for it an answer of any age counts.
  const isAnswered = ({ kind, text, time }: Ask) =>
    comments.some(
      (comment) => quotes(comment.text, text) && (kind === "question" || Date.parse(comment.created_at) >= time),
    );
  const asks = [...questions, ...blockersOf(detail, ownSessions)].filter((ask) => !isAnswered(ask));
  return [...new Map(asks.map((ask) => [ask.text, ask])).values()].sort((a, b) => byText(a.kind, b.kind));
}

export const isAnswer = (comment: string) => /^(> .*?\n\nAnswer|Note from the human): /s.test(comment);
