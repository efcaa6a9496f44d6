import type { Project } from "#server/projects/project.ts";
import type { Dossier } from "#shared/review.ts";
import { timeOf } from "#shared/story.ts";
import type { Handoff, IssueDetail } from "#shared/td.ts";
import { findWork } from "./commits.ts";
import type { Folder } from "./git.ts";
import { readTrail, show } from "./trail.ts";

export const folderOf = ({ location, environment }: Project): Folder => ({ path: location.root, env: environment });

export async function readDossier(project: Project, detail: IssueDetail): Promise<Dossier> {
  const { id } = detail.issue;
  const [trail, shown] = await Promise.all([readTrail(project, detail), show(project, id)]);
  const { handoffs = [], files = [] } = project.replica.histories.get(id) ?? {};
  // The index has whole seconds, so the latest handoff is judged by its exact time.
  const written = (handoff: Handoff) => timeOf((handoff.id === detail.latest_handoff?.id && shown.handoff) || handoff);
  const rejected = handoffs.findLast((handoff) => written(handoff) < (trail.rejected ?? 0));
  return { work: await findWork(folderOf(project), trail), handoffs, rejectedHandoff: rejected?.id ?? null, files };
}
