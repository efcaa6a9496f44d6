import type { Project } from "#server/projects/project.ts";
import { writeIssue } from "#server/writes/write.ts";

export function addComment(project: Project, id: string, text: string) {
  return writeIssue(project, id, {
    send: (td, { issue }) => td.addComment(issue.id, text),
    landed: (_, { comments }) => comments.some((comment) => comment.text.trim() === text.trim()),
  });
}

export function deleteComment(project: Project, id: string, commentId: string) {
  return writeIssue(project, id, {
    send: (td, { issue }) => td.deleteComment(issue.id, commentId),
    landed: (after) => after.comments.every((comment) => comment.id !== commentId),
  });
}
