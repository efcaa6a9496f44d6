import { isAgentLog, type TimelineEvent } from "#shared/events.ts";
import type { Resolution } from "#shared/inputs.ts";
import type { Remark, Thread, ThreadMessage } from "#shared/threads.ts";
import { parseRemarks } from "./remarks.ts";
import { parseReplies } from "./replies.ts";

/** From an issue's events to its threads. */

const VERDICTS = ["reject", "approve", "changes_requested", "approval_recorded"];

export function splitOffRemarks(event: TimelineEvent): TimelineEvent {
  const isVerdict = VERDICTS.includes(event.kind);
  const parsed =
    (isVerdict || event.kind === "comment" || event.actor === "user") && parseRemarks(event.text, isVerdict);
  if (!parsed) return event;
  return { ...event, text: parsed.text, ...(parsed.remarks.length > 0 && { remarks: parsed.remarks }) };
}

export const formatResolution = ({ number, resolved, followUp }: Resolution) =>
  `${resolved ? "Resolved" : "Reopened"} remark #${number}.${followUp ? ` Follow-up: ${followUp}` : ""}`;

const RESOLUTION = /^(Resolved|Reopened) remark #(\d+)\.(?: (.*))?$/s;

const messageOf = ({ time, actor, session }: TimelineEvent, kind: ThreadMessage["kind"], text: string) => ({
  time,
  actor,
  session,
  kind,
  text,
});

function addReply(thread: Thread, event: TimelineEvent, text: string): void {
  thread.replied ||= event.actor === "agent" && event.session !== thread.messages[0]?.session;
  thread.messages.push(messageOf(event, "reply", text));
}

class Threads {
  readonly byNumber = new Map<number, Thread>();
  /** An agent that reviews counts from 1 again, and replies go by the list that was written last. */
  private readonly asWritten = new Map<number, Thread>();
  private highest = 0;

  follow(event: TimelineEvent): void {
    if (event.note === "undone") return;
    for (const remark of event.remarks ?? []) {
      const thread = this.answeredBy(event, remark);
      if (thread) addReply(thread, event, remark.text);
      else this.add(event, remark);
    }
    const isTold = this.resolve(event) || this.reply(event) || (event.remarks && !event.text);
    if (isTold) event.inThreads = true;
  }

  /** An agent may reply in the very form in which it was asked. */
  private answeredBy({ kind, actor }: TimelineEvent, { number, anchor: { path, from } }: Remark): Thread | undefined {
    const thread = kind === "comment" && actor === "agent" ? this.asWritten.get(number) : undefined;
    return !path || (path === thread?.anchor.path && from === thread.anchor.from) ? thread : undefined;
  }

  private add(event: TimelineEvent, remark: Remark): void {
    const { anchor, text } = remark;
    const earlier = remark.again ? this.byNumber.get(remark.number) : undefined;
    const number = earlier || !this.byNumber.has(remark.number) ? remark.number : this.highest + 1;
    const messages = [...(earlier?.messages ?? []), messageOf(event, earlier ? "again" : "remark", text)];
    const thread = Object.assign(earlier ?? {}, {
      number,
      anchor,
      messages,
      sent: event.time,
      replied: false,
      resolved: false,
    });
    this.byNumber.set(number, thread);
    this.asWritten.set(remark.number, thread);
    this.highest = Math.max(this.highest, number);
  }

  /** Only the user calls a remark settled. */
  private resolve(event: TimelineEvent): boolean {
    const [, verb, number, text = ""] = RESOLUTION.exec(event.text) ?? [];
    const thread = event.kind === "comment" && event.actor === "user" && this.byNumber.get(Number(number));
    if (!thread) return false;
    thread.resolved = verb === "Resolved";
    thread.messages.push(messageOf(event, thread.resolved ? "resolved" : "reopened", text));
    return true;
  }

  /** Tells whether nothing else was said. */
  private reply(event: TimelineEvent): boolean {
    const isComment = event.kind === "comment";
    if (this.byNumber.size === 0 || !(isComment || isAgentLog(event) || event.kind === "review")) return false;
    const threadOf = (number: number) =>
      (event.actor === "user" ? undefined : this.asWritten.get(number)) ?? this.byNumber.get(number);
    const { rest, replies } = parseReplies(event.text, (number) => !!threadOf(number), isComment);
    for (const { numbers, text } of replies) {
      for (const thread of new Set(numbers.flatMap((number) => threadOf(number) ?? []))) addReply(thread, event, text);
    }
    return replies.length > 0 && !rest;
  }
}

export function readThreads(events: TimelineEvent[]): Thread[] {
  const threads = new Threads();
  for (const event of events) threads.follow(event);
  return [...threads.byNumber.values()];
}
