import type { Issue } from "#shared/td.ts";
import { TRANSITIONS } from "#shared/vocabulary.ts";
import {
  type Attestation,
  approvalRefusal,
  checkAttestation,
  closeRefusal,
  isWorker,
  mayReview,
  recordsReviews,
  type Standing,
} from "#tracker/rules/gate.ts";
import { canMove, moveLog } from "#tracker/rules/moves.ts";
import { Refusal } from "#tracker/rules/refusal.ts";
import type { StoredReview } from "#tracker/store/store.ts";
import { freshId } from "./ids.ts";
import { activeApproval, getIssue, recordAction, saveIssue, supersedeReviews, writeLog } from "./records.ts";
import type { Change, View } from "./view.ts";

export type { StoredReview };

export function standingOf({ store, session, config, caller }: View, issue: Issue): Standing {
  const history = store.involvement.all({ issue_id: issue.id });
  return { issue, history, session: session.id, policy: config.policy, door: caller.door };
}

/** An approval that was recorded earlier, on which anyone may close the issue. */
function standingApproval(view: View, issue: Issue): StoredReview | undefined {
  return recordsReviews(view.config.policy) ? activeApproval(view, issue.id) : undefined;
}

export function availableTransitions(view: View, issue: Issue): string[] {
  return TRANSITIONS.filter((transition) => {
    if (!canMove(transition, issue)) return false;
    if (transition === "approve") return standingApproval(view, issue) || mayReview(standingOf(view, issue));
    return transition !== "close" || !closeRefusal(standingOf(view, issue));
  });
}

/** Passes the gate, and stores the review in place of earlier ones. */
function writeReview(change: Change, issue: Issue, decision: string, attestation: Attestation): StoredReview {
  const { store, session, now } = change;
  const standing = standingOf(change, issue);
  const refusal = approvalRefusal(standing, attestation);
  if (refusal) throw refusal;

  supersedeReviews(change, issue.id);
  const review = {
    id: freshId(store.reviews, "rv-"),
    issue_id: issue.id,
    reviewer_session: session.id,
    decision,
    summary: attestation.reason ?? "",
    reviewed_by: attestation.reviewedBy?.trim() ?? "",
    self_review: isWorker(standing) && !issue.minor,
    requested_by_session: issue.review_requested_by_session,
    created_at: now,
    superseded_at: null,
  };
  store.reviews.put(review);
  if (standing.door === "cli") store.involvement.put({ issue_id: issue.id, session_id: session.id, role: "reviewed" });
  recordAction(change, "create", { type: "issue_reviews", id: review.id, after: review });
  return review;
}

const withReason = (text: string, reason?: string) => (reason ? `${text}: ${reason}` : text);

function approvalLog(
  { caller, session, config }: Change,
  issue: Issue,
  { summary, reviewed_by, self_review }: StoredReview,
) {
  const exception = (kind: string) => ({
    log: `[${session.agent_type}] Approved (${kind}: ${summary})`,
    logType: "security",
  });
  if (config.policy === "balanced" && issue.creator_session === session.id && !issue.minor) {
    return exception(`CREATOR EXCEPTION${reviewed_by && `, reviewed by ${reviewed_by}`}`);
  }
  if (reviewed_by) return { log: withReason(`Approved (reviewed by ${reviewed_by})`, summary) };
  if (self_review && caller.door === "cli") return exception("SELF-REVIEW");
  return { log: moveLog("approve", caller.door, summary) };
}

export interface Approval {
  review: StoredReview;
  /** The review was recorded before this approval. */
  earlier: boolean;
  log: string;
  logType?: string;
}

/** The review on which an issue is about to be closed: one that was recorded, or else the caller's own. */
export function obtainApproval(change: Change, issue: Issue, attestation: Attestation): Approval {
  const earlier = standingApproval(change, issue);
  if (!earlier) {
    const review = writeReview(change, issue, "approved", attestation);
    return { review, earlier: false, ...approvalLog(change, issue, review) };
  }
  const approved = `${issue.id} is already approved by ${earlier.reviewer_session}`;
  const hint = `approve ${issue.id} --reason "..."`;
  if (attestation.reviewedBy) throw new Refusal("invalid", `${approved}, so no other reviewer can be named`, hint);
  if (earlier.reviewer_session !== change.session.id && !attestation.reason) {
    throw new Refusal("invalid", `${approved}; closing it on that review needs a reason`, hint);
  }
  const log = withReason(`Closed after review ${earlier.id} (by ${earlier.reviewer_session})`, attestation.reason);
  return { review: earlier, earlier: true, log };
}

export function checkVerdict({ config, caller }: View, id: string, decision: string, attestation: Attestation): void {
  if (decision !== "approved" && decision !== "changes_requested") {
    throw new Refusal("invalid", `invalid decision: ${decision} (use approved or changes_requested)`);
  }
  checkAttestation(attestation, config.policy, caller.door);
  if (recordsReviews(config.policy)) return;
  const kind = caller.door === "cli" ? "invalid" : "conflict";
  throw new Refusal(kind, `the ${config.policy} policy has no record-only reviews`, `approve ${id}`);
}

/** Records a verdict and leaves the issue in review. */
export function recordReview(change: Change, id: string, decision: string, attestation: Attestation) {
  if (!attestation.reason?.trim()) {
    throw new Refusal("invalid", "a recorded review needs a summary", `approve ${id} --record-only --reason "..."`);
  }
  checkVerdict(change, id, decision, attestation);
  const before = getIssue(change, id);
  if (before.minor) throw new Refusal("invalid", `${before.id} is minor and needs no recorded review`, `approve ${id}`);
  if (before.status !== "in_review")
    throw new Refusal("conflict", `${before.id} is ${before.status}, not in review`, `review ${id}`);
  const approved = decision === "approved";
  const gateFirst = change.caller.door === "http" && approvalRefusal(standingOf(change, before), attestation);
  if (approved && activeApproval(change, before.id) && !gateFirst) {
    throw new Refusal("conflict", `${before.id} already has a recorded approval`, `approve ${id} --reason "..."`);
  }

  const review = writeReview(change, before, decision, attestation);
  const stamp = approved ? { reviewer_session: change.session.id, reviewed_at: change.now } : {};
  const issue = saveIssue(change, before, stamp, approved ? "review_approve" : "review_changes_requested");
  const by = review.reviewed_by && ` by ${review.reviewed_by}`;
  writeLog(change, issue.id, `Review recorded (${decision})${by}: ${review.summary}`);
  return { issue, review };
}
