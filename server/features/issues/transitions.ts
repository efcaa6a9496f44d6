import type { Project } from "#server/projects/project.ts";
import { formatRemarks } from "#server/timeline/remarks.ts";
import { writeApproval, writeRejection } from "#server/writes/verdicts.ts";
import { writeIssue } from "#server/writes/write.ts";
import type { Remarks, ReviewRequest, TransitionRequest } from "#shared/inputs.ts";
import { DEFAULT_LOGS, REJECTION_PREFIX } from "#shared/markers.ts";
import { Failure } from "#shared/node/failure.ts";
import { TRANSITION_TARGETS, type Transition } from "#shared/vocabulary.ts";

/** A verdict's words with its remarks. Where the agent is to go on, they say how to reply. */
function reviewText(
  project: Project,
  id: string,
  text: string,
  { remarks = [], stillOpen = [] }: Remarks,
  goesOn: boolean,
) {
  return formatRemarks(text, remarks, goesOn ? { command: project.info.tracker, id, stillOpen } : undefined);
}

/** td's HTTP API logs a rejection's bare reason, while its CLI adds the prefix that agents and scripts look for. */
function reasonToLog(project: Project, id: string, name: Transition, request: TransitionRequest): string | undefined {
  const typed = request.reason?.trim() ?? "";
  const isRejection = name === "reject";
  const reason = reviewText(
    project,
    id,
    isRejection ? typed.replace(/^rejected:\s*/i, "") : typed,
    request,
    isRejection,
  );
  if (!reason) return undefined;
  return isRejection ? REJECTION_PREFIX + reason : reason;
}

export function transition(project: Project, id: string, name: Transition, request: TransitionRequest) {
  const { seen, reviewed_by, self_review } = request;
  const reason = reasonToLog(project, id, name, request);
  const write = name === "approve" ? writeApproval : name === "reject" ? writeRejection : writeIssue;
  return write(project, id, {
    seen,
    send: (td, { issue }) => td.transition(issue.id, name, { reviewed_by, self_review, reason }),
    // The status alone proves nothing: an agent may have made the same move, or moved it on since.
    async landed({ issue }, { logs, changes }) {
      if (logs.some(({ message }) => message.includes(reason ?? DEFAULT_LOGS[name]))) return true;
      const moves = (await changes()).filter(({ before }) => before.status === seen.status);
      if (moves.every(({ after }) => after.status !== TRANSITION_TARGETS[name])) return false;
      // td moves the issue first, and logs the reason after that.
      if (reason) throw new Failure("partly_saved", `${issue.id} has moved, but td did not record your reason.`);
      return true;
    },
  });
}

export function recordReview(project: Project, id: string, request: ReviewRequest) {
  const { seen, decision, reviewed_by, self_review } = request;
  const summary = reviewText(project, id, request.summary, request, decision === "changes_requested");
  return (decision === "approved" ? writeApproval : writeIssue)(project, id, {
    seen,
    send: (td, { issue }) => td.recordReview(issue.id, { decision, summary, reviewed_by, self_review }),
    landed: (_, { reviews }) => reviews.some((review) => review.decision === decision),
  });
}
