import type { Issue } from "#shared/td.ts";
import { type Attestation, approvalRefusal, checkAttestation, closeRefusal } from "#tracker/rules/gate.ts";
import { handoffForReview } from "#tracker/rules/handoffs.ts";
import { canMove, canSetStatus, effectsOf, type Move, moveLog, TARGETS, wrongStatus } from "#tracker/rules/moves.ts";
import { Refusal } from "#tracker/rules/refusal.ts";
import { mustSpell } from "#tracker/rules/words.ts";
import { freeDependents, raiseEpic, submitDescendants } from "./cascades.ts";
import { isUnderWay, writeHandoff } from "./notes.ts";
import { getIssue, saveIssue, supersedeReviews, writeLog } from "./records.ts";
import { type Approval, obtainApproval, standingOf } from "./reviews.ts";
import { predecessors, updateSession } from "./sessions.ts";
import type { Change } from "./view.ts";

export type { Move };

export interface MoveInput extends Attestation {
  /** start: also from blocked. */
  force?: boolean;
  /** start: the work session that it is part of. */
  workSession?: string;
  /** review: marks the issue as minor. */
  minor?: boolean;
  /** review: leaves its descendants and epics as they are. */
  alone?: boolean;
  /** close: why the review gate does not apply. */
  exception?: string;
  admin?: string;
}

export interface Outcome {
  issue: Issue;
  /** The issue was there already, so only the reason was logged. */
  repeated: boolean;
  approval?: Approval;
  parents: Issue[];
  descendants: Issue[];
  unblocked: Issue[];
}

/** What a move adds to its usual effects. */
interface Extras {
  fields?: Partial<Issue>;
  action?: string;
  log?: string;
  logType?: string;
  approval?: Approval;
}

function markWorker({ store, session }: Change, issue: Issue): void {
  store.involvement.put({ issue_id: issue.id, session_id: session.id, role: "worked" });
}

const isHeldByAnother = (change: Change, { status, implementer_session: holder }: Issue) =>
  status === "in_progress" && holder !== change.session.id;

/** Only the CLI can start work that is in review, blocked or left by the caller's earlier session. */
function mayStartAnyway(change: Change, issue: Issue, { force }: MoveInput): boolean {
  const { id, status, implementer_session: holder } = issue;
  if (status === "blocked" && !force) throw new Refusal("conflict", `${id} is blocked`, `start ${id} --force`);
  if (status === "in_progress" && !predecessors(change).includes(holder ?? "")) {
    const message = `${id} is in progress in another session (${holder ?? "unnamed"}); pick other work, or release it`;
    throw new Refusal("conflict", message, `unstart ${id}`);
  }
  return status !== "closed";
}

function closeExtras(change: Change, issue: Issue, { reason, exception, admin }: MoveInput): Extras {
  const refusal = closeRefusal(standingOf(change, issue), Boolean(exception || admin));
  if (refusal) throw refusal;
  const told = (...texts: Array<string | undefined>) => [...texts, reason].filter(Boolean).join("; ");
  if (!exception) return admin ? { log: `Closed (ADMIN: ${told(admin)})` } : {};
  const log = `[${change.session.agent_type}] Closed (SELF-CLOSE EXCEPTION: ${told(exception, admin)})`;
  return { log, logType: "security" };
}

/** Checks the move's own conditions, and writes what goes with it. */
function prepare(change: Change, move: Move, issue: Issue, input: MoveInput): Extras {
  const { store, caller, session, now } = change;
  const own = { issue_id: issue.id };
  const byCli = caller.door === "cli";
  switch (move) {
    case "start":
      if (!byCli) return {};
      markWorker(change, issue);
      if (caller.checkout) {
        const { commit, branch } = caller.checkout;
        store.starts.put({ ...own, commit_sha: commit, branch, timestamp: now });
      }
      return {};
    case "unstart":
      markWorker(change, issue);
      return { action: "reopen" };
    case "review":
      if (byCli && !input.minor && !store.handoffs.latest(issue.id)) {
        writeHandoff(change, issue.id, handoffForReview(store.logs.of(issue.id)));
      }
      supersedeReviews(change, issue.id);
      store.rework.remove(own);
      return { fields: { minor: input.minor || issue.minor } };
    case "approve": {
      const approval = obtainApproval(change, issue, input);
      const { log, logType, earlier } = approval;
      if (earlier) return { approval, log, action: "close_after_review" };
      return { approval, log, logType, fields: { reviewer_session: session.id, reviewed_at: now } };
    }
    case "reject":
      store.rework.put(own);
      return byCli ? { fields: { review_requested_by_session: null } } : {};
    case "block":
      return { logType: "blocker" };
    case "close":
      return closeExtras(change, issue, input);
    default:
      return {};
  }
}

export function moveIssue(change: Change, move: Move, id: string, input: MoveInput = {}): Outcome {
  const { session, caller, now } = change;
  if (move === "approve") checkAttestation(input, change.config.policy, caller.door);
  const before = getIssue(change, id);
  const target = TARGETS[move];
  const byCli = caller.door === "cli";
  const outcome: Outcome = { issue: before, repeated: false, parents: [], descendants: [], unblocked: [] };
  if (byCli && before.status === target && move !== "review" && !isHeldByAnother(change, before)) {
    if (input.reason) writeLog(change, before.id, input.reason);
    return { ...outcome, repeated: true };
  }
  const allowed = canMove(move, before) || (byCli && move === "start" && mayStartAnyway(change, before, input));
  if (!allowed) {
    // td's CLI asks the gate first, which decides the error's code.
    const gated = byCli && move === "approve" ? approvalRefusal(standingOf(change, before), input) : undefined;
    throw wrongStatus(before, target, gated?.kind);
  }

  const { fields, action = move, log, logType, approval } = prepare(change, move, before, input);
  const issue = saveIssue(change, before, { ...effectsOf(move, before, session.id, now), ...fields }, action);
  writeLog(change, issue.id, log ?? moveLog(move, caller.door, input.reason), logType, input.workSession);
  Object.assign(outcome, { issue, approval });
  const finished = target === "in_review" || target === "closed";
  if (byCli && session.focus === issue.id && (finished || move === "unstart")) updateSession(change, { focus: null });
  if (!finished || input.alone) return outcome;

  if (byCli && move === "review") outcome.descendants = submitDescendants(change, issue);
  for (let epic = raiseEpic(change, issue); epic; epic = raiseEpic(change, epic)) {
    outcome.parents.push(epic);
    outcome.unblocked.push(...freeDependents(change, epic));
  }
  outcome.unblocked.push(...freeDependents(change, issue));
  return outcome;
}

/** `update --status`: no log and no cascade. Closing goes through the review gate all the same. */
export function setStatus(change: Change, id: string, typed: string): Issue {
  const status = mustSpell("status", typed);
  const issue = getIssue(change, id);
  if (status === "closed") return moveIssue(change, "close", id).issue;
  if (status === issue.status) return issue;
  if (!canSetStatus(issue, status)) throw wrongStatus(issue, status);
  if (isUnderWay(issue) && isUnderWay({ ...issue, status })) markWorker(change, issue);
  return saveIssue(change, issue, { status });
}
