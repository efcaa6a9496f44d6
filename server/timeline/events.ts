import type { History } from "#server/replica/history.ts";
import type { KnownIssue } from "#server/replica/issues.ts";
import {
  HANDOFF_PARTS,
  type HandoffEvent,
  isHandoff,
  LOG_KINDS,
  type StatusChange,
  type Timeline,
  type TimelineEvent,
} from "#shared/events.ts";
import type { Comment, Handoff, Log, Review } from "#shared/td.ts";
import { parseApprovedCode } from "./approved-code.ts";
import { openQuestions } from "./questions.ts";
import { findStatusChanges, type Step } from "./status-changes.ts";
import { readThreads, splitOffRemarks } from "./threads.ts";
import { handoffForm, isFiller, parseAnswers, RELEASE_BLOCK, RELEASE_UNBLOCK, readWording } from "./wording.ts";

/** Turns one issue's records into its events. */

/** What is known beyond the issue's own records. */
export interface Sources {
  actorOf(session: string): "user" | "agent";
  /** From td's activity list: by a record's id, when exactly it was written, and whether a log is a status change. */
  times: ReadonlyMap<string, number>;
  statusChanges: ReadonlyMap<string, StatusChange | null>;
  /** From there too: the issue's edits, which leave no record. */
  edits: TimelineEvent[];
}

/** Keeps events of one millisecond in order. */
export const MOMENT = 0.01;
/** A command's records are written in several commits, at most this far apart. */
export const COMMAND_MS = 6000;

export const toSecond = (time: number) => Math.floor(time / 1000) * 1000;

type Stamp = Omit<TimelineEvent, "kind" | "text">;

function logEvent({ type, message }: Log, stamp: Stamp): TimelineEvent {
  const kind = LOG_KINDS.find((known) => known === type);
  return { ...stamp, kind: kind ?? "progress", text: message, ...(!kind && type && { note: type }) };
}

function handoffEvent(handoff: Handoff, stamp: Stamp): HandoffEvent {
  const { done, remaining, decisions, uncertain } = handoff;
  const form = handoffForm(handoff);
  const fillers = HANDOFF_PARTS.flatMap((part) => handoff[part].filter(isFiller));
  // What td makes up for an agent that wrote no handoff is not the agent's doing.
  const actor = form === "assembled" || form === "placeholder" ? "tracker" : stamp.actor;
  return { ...stamp, actor, kind: "handoff", text: "", form, fillers, done, remaining, decisions, uncertain };
}

/** Only the user answers for the user. */
function withAnswers(event: TimelineEvent): TimelineEvent {
  const answers = event.actor === "user" ? parseAnswers(event.text) : [];
  return answers.length > 0 ? { ...event, answers, kind: event.kind === "comment" ? "answer" : event.kind } : event;
}

/** td's HTTP API gives whole seconds. Where no finer time is known, a record keeps its place among its kind. */
function inOrder<Item extends TimelineEvent>(events: Item[]): Item[] {
  let previous = 0;
  for (const event of events) {
    if (event.time === toSecond(previous)) event.time = previous + MOMENT;
    previous = event.time;
  }
  return events;
}

/** The records as they are, oldest first. */
function stepsOf(issue: KnownIssue, history: History, sources: Sources): Step[] {
  const { actorOf, times, statusChanges, edits } = sources;
  const stamp = ({ id, session_id: session }: Log | Handoff | Comment, time: string): Stamp => ({
    id,
    issue: issue.id,
    time: times.get(id) ?? Date.parse(time),
    actor: actorOf(session),
    session,
  });
  const logs = history.logs.map((log): Step => {
    const event = logEvent(log, stamp(log, log.timestamp));
    return { event, isLog: true, wording: readWording(log), seenAs: statusChanges.get(log.id) };
  });
  inOrder(logs.map(({ event }) => event));
  const others = [
    ...inOrder(history.handoffs.map((handoff) => handoffEvent(handoff, stamp(handoff, handoff.timestamp)))),
    ...history.comments.map((c): TimelineEvent => ({ ...stamp(c, c.created_at), kind: "comment", text: c.text })),
    ...edits.map((edit) => ({ ...edit })),
  ];
  // A comment that was not seen arriving most likely answers what else happened in its second.
  const place = ({ event: { id, kind, time } }: Step) => (kind === "comment" && !times.has(id) ? time + 999.99 : time);
  return [...others.map((event) => ({ event, isLog: false })), ...logs].sort((a, b) => place(a) - place(b));
}

/** td has no route that unstarts an issue, so a release is written as a block and an unblock. */
function joinReleases(events: TimelineEvent[]): TimelineEvent[] {
  const joined: TimelineEvent[] = [];
  for (const event of events) {
    if (event.actor === "user" && event.text.startsWith(RELEASE_UNBLOCK)) {
      const block = joined.findLastIndex(({ status }) => status);
      if (joined[block]?.text === RELEASE_BLOCK) joined.splice(block, 1);
      joined.push({ ...event, kind: "release", status: "open", text: event.text.slice(RELEASE_UNBLOCK.length + 2) });
    } else {
      joined.push(event);
    }
  }
  return joined;
}

/** `td undo` leaves a status change's log, and sets the status back as an edit. Neither then counts. */
function cancelUndone(events: TimelineEvent[]): void {
  const changes: TimelineEvent[] = [];
  const lastBySession = new Map<string, TimelineEvent>();
  for (const event of events) {
    const last = changes.at(-1);
    const setsBack = event.kind === "edit" && event.status === (changes.at(-2)?.status ?? "open");
    if (setsBack && last && last.kind !== "edit" && lastBySession.get(event.session) === last) {
      changes.pop();
      Object.assign(last, { status: undefined, note: "undone" });
      event.status = undefined;
    } else if (event.status) changes.push(event);
    lastBySession.set(event.session, event);
  }
}

/** An answer that went out as the reason of a status change is saved as a comment too. It is told once. */
function withoutEchoes(events: TimelineEvent[]): TimelineEvent[] {
  let reason: string | undefined;
  return events.map((event) => {
    if (event.status) reason = event.answers && event.text;
    if (event.kind !== "answer" || !reason?.endsWith(event.text)) return event;
    return { ...event, text: "", answers: event.answers?.filter(({ question }) => question) };
  });
}

/** The comment that records an approval's code is part of that approval. */
function joinApprovedCode(events: TimelineEvent[]): TimelineEvent[] {
  let approval: TimelineEvent | undefined;
  return events.filter((event) => {
    if (event.kind === "approve" || event.kind === "approval_recorded") approval = event;
    const code = event.kind === "comment" && event.actor === "user" && parseApprovedCode(event.text);
    if (code && approval) approval.code = code;
    return !code || !approval;
  });
}

/** td records a review twice: as a log, which is the event, and as a row that says more. */
function addReviews(events: TimelineEvent[], reviews: Review[], issue: KnownIssue): void {
  const verdicts = new Set(events.filter(({ kind }) => /^(approve|approval_recorded|changes_requested)$/.test(kind)));
  for (const review of reviews.toSorted((a, b) => Date.parse(a.created_at) - Date.parse(b.created_at))) {
    const event = [...verdicts].find(
      ({ session, time }) =>
        session === review.reviewer_session && Math.abs(time - Date.parse(review.created_at)) < COMMAND_MS,
    );
    if (!event) continue;
    verdicts.delete(event);
    const how = review.reviewed_by ? `reviewed by ${review.reviewed_by}` : event.note;
    const notes = new Set([how, review.self_review && "self-review", review.superseded_at && "superseded"]);
    event.note = [...notes].filter(Boolean).join(", ") || undefined;
    if (review.decision === "approved") event.worker = review.requested_by_session ?? issue.implementer_session ?? "";
  }
}

export function readTimeline(issue: KnownIssue, history: History, sources: Sources): Timeline {
  const session = issue.creator_session ?? "";
  const stamp = { id: `${issue.id} create`, issue: issue.id, actor: sources.actorOf(session), session };
  const records = joinApprovedCode(joinReleases(findStatusChanges(issue, stepsOf(issue, history, sources))));
  const events = withoutEchoes(records.map(splitOffRemarks).map(withAnswers));
  // An import may bring records that are older than their issue.
  const created = sources.times.get(issue.id) ?? Date.parse(issue.created_at);
  events.unshift({ ...stamp, time: Math.min(created, events[0]?.time ?? created), kind: "create", text: "" });
  for (const [index, event] of events.entries()) {
    event.time = Math.max(event.time, (events[index - 1]?.time ?? -Infinity) + MOMENT);
  }
  addReviews(events, history.reviews, issue);
  cancelUndone(events);
  const questions = openQuestions({ ...issue, description: history.description }, events);
  return { events, handoff: events.findLast(isHandoff) ?? null, questions, threads: readThreads(events) };
}
