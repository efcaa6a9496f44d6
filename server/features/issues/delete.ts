import type { Project } from "#server/projects/project.ts";
import { writeIssue } from "#server/writes/write.ts";
import type { Seen } from "#shared/seen.ts";

export function deleteIssue(project: Project, id: string, seen: Seen) {
  return writeIssue(project, id, {
    seen,
    send: (td, { issue }) => td.delete(issue.id),
    landed: ({ issue }) => issue.deleted_at !== null,
  });
}
