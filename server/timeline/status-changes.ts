import type { KnownIssue } from "#server/replica/issues.ts";
import { type EventKind, isHandoff, type StatusChange, type TimelineEvent } from "#shared/events.ts";
import { TRANSITION_TARGETS } from "#shared/vocabulary.ts";
import type { Wording } from "./wording.ts";

/**
 * Which logs are status changes? td does not record that: "Rejected: Redis" may be an agent's own words, and a
 * submission with a reason logs only the reason. So each log has several possible meanings, and those win that
 * together lead to the issue's present status with the least doubt.
 */

/** A log, or another event to be taken as it is. */
export interface Step {
  event: TimelineEvent;
  isLog: boolean;
  wording?: Wording;
  /** What td's activity list showed the log to be, if it was seen there; null for no status change. */
  seenAs?: StatusChange | null;
}

const UNCLOSED = ["open", "in_progress", "blocked", "in_review"];

/** The statuses that each kind of event usually finds. */
const SOURCES: Partial<Record<EventKind, string[]>> = {
  start: ["open"],
  unstart: ["in_progress"],
  review: ["open", "in_progress"],
  approve: ["in_review"],
  reject: ["in_review"],
  block: ["open", "in_progress"],
  unblock: ["blocked"],
  close: UNCLOSED,
  reopen: ["closed"],
  approval_recorded: ["in_review"],
  changes_requested: ["in_review"],
};
const TARGETS: Partial<Record<EventKind, string>> = { ...TRANSITION_TARGETS, unstart: "open" };

/** How hard each assumption is to believe. Only their order and sums matter. */
const DOUBT = {
  /** Among equals, work is logged while an issue is in progress. */
  logOutsideWork: 1e-6,
  /** The issue's own fields say that this session made this change in this second. */
  stamped: -0.5,
  reasonAfterHandoff: 0.9,
  usersReason: 1,
  /** An agent's line begins like one of td's. */
  lookalike: 1.75,
  /** `td update --status` logs nothing, and leaves out what a command would have noted on the issue. */
  unloggedAndUnmarked: 1.9,
  reasonByNamedSession: 2,
  reason: 3,
  /** Someone who never worked on the issue logs "Rejected: …", and means something else. */
  strangersLookalike: 3.5,
  unlogged: 4,
  /** An agent's line is exactly one of td's. */
  sameWords: 6,
  unloggedReopening: 8,
};

/** Two stamps of one command may fall into different seconds. */
const SAME_COMMAND_MS = 2000;

type Meaning = [wording: Wording | undefined, doubt: number];

interface Context {
  issue: KnownIssue;
  /** The sessions that did some of the work. */
  workers: Set<string>;
  previous?: Step;
  next?: Step;
}

const isAt = ({ time }: TimelineEvent, stamp: string | null) =>
  Math.abs(time - Date.parse(stamp ?? "")) < SAME_COMMAND_MS;

const closedIt = (event: TimelineEvent, issue: KnownIssue) =>
  issue.status === "closed" && event.session === issue.closed_by_session && isAt(event, issue.closed_at);

/** The user logs only by changing a status. Other web clients share that session, and reject without td's prefix. */
function usersMeanings({ event, wording }: Step): Meaning[] {
  const kinds: StatusChange[] =
    event.kind === "blocker" ? ["block"] : ["approve", "unblock", "reopen", "start", "review", "close", "reject"];
  const doubt = wording ? DOUBT.sameWords : DOUBT.usersReason;
  const reasons = kinds.map((kind, rank): Meaning => [{ kind, text: event.text }, doubt + rank / 100]);
  return wording ? [[wording, 0], ...reasons] : reasons;
}

function reasonMeanings({ event }: Step, { issue, previous, next }: Context): Meaning[] {
  const { session, text } = event;
  const logsOn = next?.event.session === session && !next.wording;
  const isStamped = (status: string) => issue.status === status && !next && isAt(event, issue.updated_at);
  const followsHandoff = previous && isHandoff(previous.event) && previous.event.session === session && !logsOn;
  const named = (field: string | null) => (field === session ? DOUBT.reasonByNamedSession : DOUBT.reason);
  const review = followsHandoff ? DOUBT.reasonAfterHandoff : named(issue.review_requested_by_session);
  return [
    [{ kind: "start", text }, named(issue.implementer_session)],
    [{ kind: "review", text }, review + (isStamped("in_review") ? DOUBT.stamped : 0)],
    [{ kind: "unstart", text }, isStamped("open") ? DOUBT.reasonByNamedSession : DOUBT.sameWords],
  ];
}

function agentsMeanings(step: Step, context: Context): Meaning[] {
  const { event, wording } = step;
  const reasons = event.kind === "progress" && !event.note ? reasonMeanings(step, context) : [];
  if (!wording) return [[undefined, 0], ...reasons];
  const isVerdict = wording.kind === "reject" && !context.workers.has(event.session);
  const lookalike = isVerdict ? DOUBT.strangersLookalike : DOUBT.lookalike;
  const stamped = TARGETS[wording.kind] === "closed" && closedIt(event, context.issue);
  const asOwnWords: Meaning[] = [[undefined, 0], ...reasons];
  return [
    [wording, stamped ? DOUBT.stamped : 0],
    ...asOwnWords.map(([meaning, doubt]): Meaning => [meaning, doubt + (wording.text ? lookalike : DOUBT.sameWords)]),
  ];
}

function meaningsOf(step: Step, context: Context): Meaning[] {
  const { event, isLog, wording, seenAs } = step;
  if (!isLog || seenAs === null) return [[undefined, 0]];
  if (wording?.actor === "tracker") return [[wording, 0]];
  const meanings = event.actor === "user" ? usersMeanings(step) : agentsMeanings(step, context);
  const seen = seenAs && meanings.find(([meaning]) => meaning?.kind === seenAs);
  return seen ? [seen] : meanings;
}

const unloggedFrom = (status: string) => (status === "closed" ? DOUBT.unloggedReopening : DOUBT.unlogged);

function doubtAtTheEnd(status: string, issue: KnownIssue): number {
  const marks = {
    in_progress: issue.implementer_session,
    in_review: issue.review_requested_by_session,
    closed: issue.closed_at,
  };
  const isUnmarked = Object.entries(marks).some(([name, mark]) => name === issue.status && !mark);
  if (status === issue.status) return 0;
  return isUnmarked && status !== "closed" && status !== "blocked" ? DOUBT.unloggedAndUnmarked : unloggedFrom(status);
}

/** A choice of meanings for the steps so far. */
interface Path {
  doubt: number;
  meaning?: Wording;
  before?: Path;
}

/** Keeps the least doubtful path to each status. */
function extend(paths: Map<string, Path>, { event }: Step, meanings: Meaning[]): Map<string, Path> {
  const extended = new Map<string, Path>();
  for (const [status, before] of paths) {
    for (const [meaning, ownDoubt] of meanings) {
      const fits = !meaning || (SOURCES[meaning.kind]?.includes(status) ?? true);
      const isOutsideWork = !meaning && event.kind === "progress" && status !== "in_progress";
      const doubt =
        before.doubt + ownDoubt + (fits ? 0 : unloggedFrom(status)) + (isOutsideWork ? DOUBT.logOutsideWork : 0);
      const target = (meaning ? (TARGETS[meaning.kind] ?? SOURCES[meaning.kind]?.[0]) : event.status) ?? status;
      if (doubt < (extended.get(target)?.doubt ?? Infinity)) extended.set(target, { doubt, meaning, before });
    }
  }
  return extended;
}

/** The steps' events, with each log as what it most likely is. */
export function findStatusChanges(issue: KnownIssue, steps: Step[]): TimelineEvent[] {
  const working = steps.filter(
    ({ event, isLog, wording }) => isHandoff(event) || (isLog && wording?.kind !== "reject"),
  );
  const workers = new Set(working.map(({ event }) => event.session));
  const nextLogs: Array<Step | undefined> = [];
  for (let index = steps.length - 1; index > 0; index--) {
    nextLogs[index - 1] = steps[index]?.isLog ? steps[index] : nextLogs[index];
  }
  let paths = new Map<string, Path>([["open", { doubt: 0 }]]);
  for (const [index, step] of steps.entries()) {
    paths = extend(
      paths,
      step,
      meaningsOf(step, { issue, workers, previous: steps[index - 1], next: nextLogs[index] }),
    );
  }
  const total = ([status, { doubt }]: [string, Path]) => doubt + doubtAtTheEnd(status, issue);
  let path = [...paths].sort((a, b) => total(a) - total(b))[0]?.[1];

  const events: TimelineEvent[] = [];
  for (const { event } of steps.toReversed()) {
    const { note, ...stamp } = event;
    const status = path?.meaning && TARGETS[path.meaning.kind];
    events.push(path?.meaning ? { ...stamp, ...path.meaning, ...(status && { status }) } : event);
    path = path?.before;
  }
  return events.reverse();
}
