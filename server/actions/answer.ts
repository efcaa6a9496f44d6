import type { Project } from "#server/projects/project.ts";
import type { AnswerRequest, WriteResult } from "#shared/api.ts";
import { formatAnswers } from "#shared/inbox.ts";
import { Failure, messageOf } from "#shared/node/failure.ts";
import { addComment, isSaved } from "./comments.ts";
import { withSeen } from "./seen.ts";
import { transition } from "./transitions.ts";
import { writeIssue } from "./write.ts";

/** Appends to the description as td holds it now, not as the page saw it, so that an agent's edit stays. */
function append(project: Project, id: string, text: string, { seen, voidsApproval }: AnswerRequest) {
  return writeIssue(project, id, {
    seen,
    async send(td, { issue, logs, comments }) {
      // An earlier attempt may have got as far as the agent, and failed only at the comment.
      const delivered = issue.description.endsWith(text) || logs.at(-1)?.message.endsWith(text);
      if (delivered && comments.every((comment) => comment.text !== text)) return;
      if (issue.active_review && !voidsApproval) {
        throw new Failure("changed", "Nothing was sent: an approval has been recorded, and this answer would void it.");
      }
      await td.edit(issue.id, { description: issue.description ? `${issue.description}\n\n${text}` : text });
    },
    landed: (after, before) => after.issue.description.slice(before.issue.description.length).includes(text),
  });
}

/** Puts an answer where `td show` prints it, then saves it as a comment, which clears its inbox item. */
export async function answer(
  project: Project,
  id: string,
  request: AnswerRequest,
  triedSince?: number,
): Promise<WriteResult> {
  const { route, seen } = request;
  const text = formatAnswers(request.answers);
  const earlier = triedSince && withSeen(await project.read(id));
  if (earlier && isSaved(project, earlier.comments, text, triedSince)) return { detail: earlier, cascades: [] };
  const { cascades } =
    route === "description"
      ? await append(project, id, text, request)
      : await transition(project, id, route, { seen, reason: text });
  try {
    return { ...(await addComment(project, id, text)), cascades };
  } catch (error) {
    const message = `The agent can read the answer, but its comment may not be saved. ${messageOf(error)}`;
    throw new Failure(error instanceof Failure ? error.code : "internal", message);
  }
}
