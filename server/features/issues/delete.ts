import type { Project } from "#server/projects/project.ts";
import { writeIssue } from "#server/writes/write.ts";
import type { IssueVersion } from "#shared/issue-version.ts";

export function deleteIssue(project: Project, id: string, seen: IssueVersion) {
  return writeIssue(project, id, {
    seen,
    send: (td, { issue }) => td.delete(issue.id),
    landed: ({ issue }) => issue.deleted_at !== null,
  });
}
