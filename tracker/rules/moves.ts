import { MOVE_LOGS } from "#shared/markers.ts";
import type { Issue } from "#shared/td.ts";
import { type Status, TRANSITION_TARGETS, type Transition } from "#shared/vocabulary.ts";
import { Refusal, type RefusalKind } from "./refusal.ts";

/** td's two doors differ in a few rules, on which their clients depend. */
export type Door = "cli" | "http";
export type Move = Transition | "unstart";

export const TARGETS: Record<Move, Status> = { ...TRANSITION_TARGETS, unstart: "open" };

const SOURCES: Record<Move, string[]> = {
  start: ["open"],
  unstart: ["in_progress"],
  review: ["open", "in_progress"],
  approve: ["in_review"],
  reject: ["in_review"],
  block: ["open", "in_progress"],
  unblock: ["blocked"],
  close: ["open", "in_progress", "blocked", "in_review"],
  reopen: ["closed"],
};

/** The usual way on from each status, for refusals to suggest. */
const WAY_ON: Record<string, Move> = {
  open: "start",
  in_progress: "review",
  blocked: "unblock",
  in_review: "approve",
  closed: "reopen",
};

export const canMove = (move: Move, issue: Issue) => SOURCES[move].includes(issue.status);

export function wrongStatus({ id, status }: Issue, target: string, kind: RefusalKind = "conflict"): Refusal {
  const hint = `${WAY_ON[status] ?? "show"} ${id}`;
  return new Refusal(kind, `cannot transition ${id} from ${status} to ${target}`, hint);
}

/** `update --status` may go wherever some command could. */
export function canSetStatus(issue: Issue, target: string): boolean {
  if (target === "in_progress")
    return issue.status === "open" || issue.status === "blocked" || issue.status === "in_review";
  return (Object.keys(TARGETS) as Move[]).some((move) => TARGETS[move] === target && canMove(move, issue));
}

/** The fields that a move sets. */
export function effectsOf(move: Move, issue: Issue, session: string, now: string): Partial<Issue> {
  const status = TARGETS[move];
  switch (move) {
    case "start":
      return { status, implementer_session: session };
    case "review":
      return {
        status,
        implementer_session: issue.implementer_session ?? session,
        review_requested_by_session: session,
      };
    case "approve":
    case "close":
      return { status, closed_by_session: session, closed_at: now };
    case "reject":
      return { status, reviewer_session: null, reviewed_at: null };
    case "reopen":
      return { status, reviewer_session: null, closed_at: null };
    default:
      return { status };
  }
}

/** Over HTTP a reason replaces the default text. The CLI keeps the verb before it, for the moves that scripts look for. */
export function moveLog(move: Move, door: Door, reason = ""): string {
  if (!reason) return MOVE_LOGS[move];
  const bare = door === "http" || move === "start" || move === "unstart" || move === "review";
  return bare ? reason : `${MOVE_LOGS[move]}: ${reason}`;
}

/** Whether an epic follows a child that has just reached `status`. */
export function epicFollows(status: string, children: Issue[]): boolean {
  return children.every((child) => child.status === status || child.status === "closed");
}
