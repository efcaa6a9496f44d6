import { addComment } from "#server/features/issues/comments.ts";
import { transition } from "#server/features/issues/transitions.ts";
import type { Project } from "#server/projects/project.ts";
import { formatAnswers } from "#server/timeline/wording.ts";
import { inTwoSteps } from "#server/writes/two-steps.ts";
import { writeIssue } from "#server/writes/write.ts";
import type { AnswerRoute } from "#shared/inbox.ts";
import type { AnswerRequest } from "#shared/inputs.ts";
import { Failure } from "#shared/node/failure.ts";

const DELIVERED: Record<AnswerRoute, string> = {
  description: "The agent can read your answer",
  unblock: "It is unblocked and the agent can read your answer",
  reject: "It is rejected and the agent can read your answer",
};

/** Appends to the description as td holds it now, not as the page saw it, so that an agent's edit stays. */
function append(project: Project, id: string, text: string, { seen, voidApproval }: AnswerRequest) {
  return writeIssue(project, id, {
    seen,
    async send(td, { issue, logs, comments }) {
      // An earlier attempt may have got as far as the agent, and failed only at the comment.
      const delivered = issue.description.endsWith(text) || logs.at(-1)?.message.endsWith(text);
      if (delivered && comments.every((comment) => comment.text !== text)) return;
      if (issue.active_review && !voidApproval) {
        throw new Failure("voids_approval", "An approval has been recorded, and this answer would void it.");
      }
      await td.edit(issue.id, { description: issue.description ? `${issue.description}\n\n${text}` : text });
    },
    landed: (after) => after.issue.description.includes(text),
  });
}

/** Puts an answer where `td show` prints it, then saves it as a comment, which clears its inbox item. */
export function answer(project: Project, id: string, request: AnswerRequest) {
  const { route, seen, remarks, stillOpen } = request;
  const text = formatAnswers(request.answers);
  return inTwoSteps(
    route === "description"
      ? append(project, id, text, request)
      : transition(project, id, route, { seen, reason: text, remarks, stillOpen }),
    addComment(project, id, text),
    `${DELIVERED[route]}, but its copy as a comment was not saved, so it stays in the Inbox. Send it again to finish.`,
  );
}
