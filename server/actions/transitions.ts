import type { Project } from "#server/projects/project.ts";
import type { ReviewRequest, TransitionRequest, WriteResult } from "#shared/api.ts";
import { REJECTION_PREFIX } from "#shared/markers.ts";
import { TRANSITION_TARGETS, type Transition } from "#shared/vocabulary.ts";
import { added, writeIssue } from "./write.ts";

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
  { seen, reason, ...attribution }: TransitionRequest,
): Promise<WriteResult> {
  return writeIssue(project, id, {
    seen,
    send: (td, { issue }) => td.transition(issue.id, name, { ...attribution, reason: reasonToLog(name, reason) }),
    // An agent may already have moved it on, so our own line in the log counts too.
    landed: (after, before) =>
      (after.issue.status === TRANSITION_TARGETS[name] && after.issue.status !== before.issue.status) ||
      added(after.logs, before.logs).some((log) => project.info.ownSessions.includes(log.session_id)),
  });
}

export function recordReview(project: Project, id: string, { seen, ...review }: ReviewRequest): Promise<WriteResult> {
  return writeIssue(project, id, {
    seen,
    send: (td, { issue }) => td.recordReview(issue.id, review),
    landed: (after, before) =>
      added(after.issue.reviews, before.issue.reviews).some(({ reviewer_session }) =>
        project.info.ownSessions.includes(reviewer_session),
      ),
  });
}
