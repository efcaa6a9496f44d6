import { ATTRIBUTION } from "#shared/markers.ts";
import type { Issue } from "#shared/td.ts";
import type { ReviewPolicy } from "#shared/vocabulary.ts";
import type { Door } from "./moves.ts";
import { Refusal, type RefusalKind } from "./refusal.ts";

/** The review gate: who may approve or close an issue under each policy. */

export interface Involvement {
  session_id: string;
  /** `worked` outlasts a rejection, which clears the implementer. */
  role: "worked" | "reviewed";
}

export interface Standing {
  issue: Issue;
  history: Involvement[];
  session: string;
  policy: ReviewPolicy;
  door: Door;
}

export interface Attestation {
  reason?: string;
  reviewedBy?: string;
  selfReview?: boolean;
}

const MAX_REVIEWER_LENGTH = 120;

const played = ({ history, session }: Standing, role: Involvement["role"]) =>
  history.some((entry) => entry.session_id === session && entry.role === role);
const isCreator = ({ issue, session }: Standing) => issue.creator_session === session;

export const isWorker = (standing: Standing) =>
  standing.issue.implementer_session === standing.session || played(standing, "worked");

/** Whether a review can be recorded first and the issue closed later. */
export const recordsReviews = (policy: ReviewPolicy) => policy === "trusted" || policy === "delegated";

export function checkAttestation({ reviewedBy, selfReview }: Attestation, policy: ReviewPolicy, door: Door): void {
  if (selfReview && policy !== "trusted" && door === "cli") {
    throw new Refusal("invalid", `the ${policy} policy allows no self-review: another session must approve`);
  }
  if (reviewedBy && selfReview) {
    throw new Refusal("invalid", "name a reviewer or declare a self-review, not both");
  }
  if (reviewedBy && (!reviewedBy.trim() || /[\r\n]/.test(reviewedBy) || [...reviewedBy].length > MAX_REVIEWER_LENGTH)) {
    throw new Refusal("invalid", `the reviewer's name must be one line of at most ${MAX_REVIEWER_LENGTH} characters`);
  }
}

/** Why this session may not review the issue, or undefined if it may. */
export function approvalRefusal(
  standing: Standing,
  { reason, reviewedBy, selfReview }: Attestation,
): Refusal | undefined {
  const { issue, policy, door } = standing;
  if (issue.minor) return;
  const forbid = (why: string) => new Refusal("forbidden", `cannot approve: ${why}`);
  const byAnother = `another session must approve it (review policy: ${policy})`;

  if (isWorker(standing)) {
    if (policy !== "trusted") return forbid(`you implemented ${issue.id}, so ${byAnother}`);
    const hint = `approve ${issue.id} --self-review --reason "..."`;
    if (selfReview && !reason) return new Refusal("needs_reason", `a self-review of ${issue.id} needs a reason`, hint);
    if (selfReview || reviewedBy) return;
    const ways = `Name who reviewed it (--reviewed-by "<who>"), or say that you did (--self-review --reason "...")`;
    return forbid(`you implemented ${issue.id}, so approving it needs an ${ATTRIBUTION}. ${ways}`);
  }
  if (recordsReviews(policy)) return;

  if (policy === "balanced" && isCreator(standing)) {
    if (door === "http" || !issue.implementer_session) return forbid(`you created ${issue.id}, so ${byAnother}`);
    if (reason) return;
    const hint = `approve ${issue.id} --reason "..."`;
    return new Refusal("needs_reason", `you created ${issue.id}, so approving it needs a reason`, hint);
  }
  if (isCreator(standing) || played(standing, "reviewed")) {
    return forbid(`you were involved with ${issue.id}, so ${byAnother}`);
  }
}

/** Whether some form of `approve` would pass. */
export const mayReview = (standing: Standing) => !approvalRefusal(standing, { reason: "given", reviewedBy: "named" });

/** Why this session may not close the issue without a review. `excused` is a stated exception. */
export function closeRefusal(standing: Standing, excused = false): Refusal | undefined {
  const { issue, history, policy, door } = standing;
  if (issue.minor) return;
  if (issue.status === "in_review") {
    const kind = door === "http" ? "forbidden" : "conflict";
    return new Refusal(kind, `cannot close ${issue.id} while it is in review: approve it`, `approve ${issue.id}`);
  }
  if (door === "http" || excused) return;

  const started = history.some((entry) => entry.role === "worked");
  const refuse = (why: string, kind: RefusalKind = "forbidden") => {
    const message = `cannot close ${issue.id}: ${why}, so it needs a review (or --self-close-exception "why")`;
    return new Refusal(kind, message, `review ${issue.id}`);
  };
  if (policy === "delegated" && started) return refuse("work has begun", "conflict");
  if (isWorker(standing)) return refuse("you worked on it");
  if (isCreator(standing) && (started || issue.status !== "open")) return refuse("you created it and work has begun");
  if (played(standing, "reviewed")) return refuse("you reviewed it before");
}
