import { createHash } from "node:crypto";
import type { History } from "#server/replica/history.ts";
import type { KnownIssue } from "#server/replica/issues.ts";
import { toSecond } from "#server/timeline/events.ts";
import { isAgentLog, isHandoff, type Timeline, type TimelineEvent } from "#shared/events.ts";
import { changesRequested, lastRejection, sinceStatusChange } from "#shared/history.ts";
import type { InboxItem } from "#shared/inbox.ts";
import { cut } from "#shared/text.ts";

const NOTE_LENGTH = 160;

/** When an agent last worked on an issue; 0 if never. A bystander's comment or edit is no sign of life. */
export function lastWorkOn(issue: KnownIssue, events: TimelineEvent[]): number {
  const isWork = (event: TimelineEvent) =>
    isAgentLog(event) || (event.actor === "agent" && (isHandoff(event) || event.status !== undefined));
  const workers = new Set([issue.implementer_session, ...events.filter(isWork).map(({ session }) => session)]);
  const last = events.findLast(
    ({ session, kind, actor }) => workers.has(session) && kind !== "create" && actor !== "tracker",
  );
  return toSecond(last?.time ?? 0);
}

type Wait = Omit<InboxItem, "id" | "stamp" | "lastWork">;

const noteOf = (text = "") => cut(text, NOTE_LENGTH).replace(/\s+/g, " ");

function reviewOf(issue: KnownIssue, { events, questions }: Timeline, history: History): Wait {
  const change = events.findLast(({ status }) => status);
  const submission = change?.status === "in_review" ? change : undefined;
  return {
    kind: "review",
    since: toSecond(submission?.time ?? Date.parse(issue.updated_at)),
    session: issue.implementer_session ?? (submission?.actor === "agent" ? submission.session : ""),
    note: noteOf(questions[0]?.text),
    ...(lastRejection(events) && { resubmitted: true }),
    ...(changesRequested(sinceStatusChange(events)) && { disputed: true }),
    ...(history.activeReview?.decision === "approved" && { approved: true }),
  };
}

function waitOf(issue: KnownIssue, timeline: Timeline, history: History, lastWork: number): Wait | undefined {
  if (issue.status === "in_review") return reviewOf(issue, timeline, history);
  const holder = issue.implementer_session ?? "";
  const question = timeline.questions.findLast(({ kind }) => kind === "blocker") ?? timeline.questions[0];
  if (!question)
    return issue.status === "in_progress" ? { kind: "silent", since: lastWork, session: holder, note: "" } : undefined;
  const kind = question.kind === "blocker" && issue.status === "blocked" ? "blocked" : question.kind;
  return { kind, since: toSecond(question.time), session: question.session || holder, note: noteOf(question.text) };
}

const digest = (...parts: unknown[]) =>
  createHash("sha1").update(JSON.stringify(parts)).digest("base64url").slice(0, 8);

/** What waits, then all the rest. A snooze that release 0.1 stored knows only the first part, so that must not change. */
function stampOf({ kind, since }: Wait, issue: KnownIssue, { handoff, questions }: Timeline, history: History): string {
  const asked = questions.map(({ kind, text, time }) => (kind === "blocker" ? [text, toSecond(time)] : text));
  const waiting = kind === "review" ? digest(kind, history.logs.length, handoff?.id) : digest(kind, asked);
  const { description, acceptance, logs, comments, files } = history;
  const records = [...logs, ...comments, ...files].map(({ id }) => id).sort();
  const { status, title, priority, type, labels, updated_at, dependencies } = issue;
  const fields = [status, title, priority, type, labels, updated_at, dependencies, description, acceptance];
  return `${kind === "silent" ? since : waiting}.${digest(fields, records, handoff?.id)}`;
}

/** What this issue needs from the user, if anything. `workBelow` is the last work on its descendants. */
export function itemFor(
  issue: KnownIssue,
  timeline: Timeline,
  history: History,
  workBelow: number,
): InboxItem | undefined {
  const lastWork = Math.max(lastWorkOn(issue, timeline.events) || Date.parse(issue.updated_at), workBelow);
  const wait = waitOf(issue, timeline, history, lastWork);
  return wait && { ...wait, id: issue.id, lastWork, stamp: stampOf(wait, issue, timeline, history) };
}
