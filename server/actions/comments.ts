import type { Project } from "#server/projects/project.ts";
import type { WriteResult } from "#shared/api.ts";
import type { Comment } from "#shared/td.ts";
import { added, writeIssue } from "./write.ts";

export function addComment(
  project: Project,
  id: string,
  text: string,
  triedSince = Number.POSITIVE_INFINITY,
): Promise<WriteResult> {
  const isThis = (comment: Comment) => comment.text.trim() === text.trim() && project.isOwn(comment.session_id);
  return writeIssue(project, id, {
    async send(td, { issue, comments }) {
      if (comments.some((comment) => isThis(comment) && Date.parse(comment.created_at) >= triedSince)) return;
      await td.addComment(issue.id, text);
    },
    landed: (after, before) => added(after.comments, before.comments).some(isThis),
  });
}

export function deleteComment(project: Project, id: string, commentId: string): Promise<WriteResult> {
  return writeIssue(project, id, {
    send: (td, { issue }) => td.deleteComment(issue.id, commentId),
    landed: (after) => after.comments.every((comment) => comment.id !== commentId),
  });
}
