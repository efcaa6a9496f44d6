import type { Folder } from "#server/git/git.ts";
import type { Project } from "#server/projects/project.ts";
import type { Dossier } from "#shared/review.ts";
import type { IssueDetail } from "#shared/td.ts";
import { findWork } from "./commits.ts";
import { readTrail } from "./trail.ts";

export const folderOf = ({ location, environment }: Project): Folder => ({ path: location.root, env: environment });

export async function readDossier(project: Project, detail: IssueDetail): Promise<Dossier> {
  const work = await findWork(folderOf(project), await readTrail(project, detail));
  return { work, files: project.replica.histories.get(detail.issue.id)?.files ?? [] };
}
