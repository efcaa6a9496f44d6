import type { Project } from "#server/projects/project.ts";
import type { WriteResult } from "#shared/api.ts";
import { added, writeIssue } from "./write.ts";

export function addComment(project: Project, id: string, text: string): Promise<WriteResult> {
  return writeIssue(project, id, {
    send: (td, { issue }) => td.addComment(issue.id, text),
    landed: (after, before) =>
      added(after.comments, before.comments).some((comment) => comment.text.trim() === text.trim()),
  });
}

export function deleteComment(project: Project, id: string, commentId: string): Promise<WriteResult> {
  return writeIssue(project, id, {
    send: (td, { issue }) => td.deleteComment(issue.id, commentId),
    landed: (after) => after.comments.every((comment) => comment.id !== commentId),
  });
}
