import type { Folder } from "#server/git/git.ts";
import type { Project } from "#server/projects/project.ts";
import type { ReviewData } from "#shared/review.ts";
import type { IssueDetail } from "#shared/td.ts";
import { readClues } from "./clues.ts";
import { findWork } from "./commits.ts";

export const folderOf = ({ location, environment }: Project): Folder => ({ path: location.root, env: environment });

export async function readReviewData(project: Project, detail: IssueDetail): Promise<ReviewData> {
  const work = await findWork(folderOf(project), await readClues(project, detail));
  return { work, files: project.replica.histories.get(detail.issue.id)?.files ?? [] };
}
