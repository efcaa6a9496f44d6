import type { Project } from "#server/projects/project.ts";
import type { WriteResult } from "#shared/api.ts";
import type { Comment } from "#shared/td.ts";
import { added, writeIssue } from "./write.ts";

const isOurs = (project: Project, text: string) => (comment: Comment) =>
  comment.text.trim() === text.trim() && project.isOwn(comment.session_id);

/** Whether an attempt that began at `triedSince` has saved this comment already. */
export function isSaved(
  project: Project,
  comments: Comment[],
  text: string,
  triedSince = Number.POSITIVE_INFINITY,
): boolean {
  return comments.filter(isOurs(project, text)).some((comment) => Date.parse(comment.created_at) >= triedSince);
}

export function addComment(project: Project, id: string, text: string, triedSince?: number): Promise<WriteResult> {
  return writeIssue(project, id, {
    async send(td, { issue, comments }) {
      if (isSaved(project, comments, text, triedSince)) return;
      await td.addComment(issue.id, text);
    },
    landed: (after, before) => added(after.comments, before.comments).some(isOurs(project, text)),
  });
}

export function deleteComment(project: Project, id: string, commentId: string): Promise<WriteResult> {
  return writeIssue(project, id, {
    send: (td, { issue }) => td.deleteComment(issue.id, commentId),
    landed: (after) => after.comments.every((comment) => comment.id !== commentId),
  });
}
