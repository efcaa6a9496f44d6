import type { Project } from "#server/projects/project.ts";
import { writeApproval, writeRejection } from "#server/writes/verdicts.ts";
import { writeIssue } from "#server/writes/write.ts";
import type { ReviewRequest, TransitionRequest } from "#shared/inputs.ts";
import { DEFAULT_LOGS, REJECTION_PREFIX } from "#shared/markers.ts";
import { Failure } from "#shared/node/failure.ts";
import { TRANSITION_TARGETS, type Transition } from "#shared/vocabulary.ts";

/** td's HTTP API logs a rejection's bare reason, while its CLI adds the prefix that agents and scripts look for. */
function reasonToLog(name: Transition, typed = ""): string | undefined {
  const reason = name === "reject" ? typed.trim().replace(/^rejected:\s*/i, "") : typed.trim();
  if (!reason) return undefined;
  return name === "reject" ? REJECTION_PREFIX + reason : reason;
}

export function transition(
  project: Project,
  id: string,
  name: Transition,
  { seen, reason: typed, ...attribution }: TransitionRequest,
) {
  const reason = reasonToLog(name, typed);
  const write = name === "approve" ? writeApproval : name === "reject" ? writeRejection : writeIssue;
  return write(project, id, {
    seen,
    send: (td, { issue }) => td.transition(issue.id, name, { ...attribution, reason }),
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

export function recordReview(project: Project, id: string, { seen, ...review }: ReviewRequest) {
  return (review.decision === "approved" ? writeApproval : writeIssue)(project, id, {
    seen,
    send: (td, { issue }) => td.recordReview(issue.id, review),
    landed: (_, { reviews }) => reviews.some(({ decision }) => decision === review.decision),
  });
}
