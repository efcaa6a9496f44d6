import type { Folder } from "#server/git/git.ts";
import type { Project } from "#server/projects/project.ts";
import { type Entry, isProgress } from "#shared/log-lines.ts";
import type { Dossier } from "#shared/review.ts";
import { handoffKind, timeOf } from "#shared/story.ts";
import type { Handoff, IssueDetail } from "#shared/td.ts";
import { findWork } from "./commits.ts";
import { readTrail, show } from "./trail.ts";

export const folderOf = ({ location, environment }: Project): Folder => ({ path: location.root, env: environment });

export async function readDossier(project: Project, detail: IssueDetail): Promise<Dossier> {
  const { id } = detail.issue;
  const [trail, shown] = await Promise.all([readTrail(project, detail), show(project, id)]);
  const { handoffs = [], files = [] } = project.replica.histories.get(id) ?? {};
  // td's API has whole seconds, and agents log, hand off and submit within one. So the exact times decide.
  const written = (handoff: Handoff) => timeOf((handoff.id === detail.latest_handoff?.id && shown.handoff) || handoff);
  const rejected = handoffs.findLast((handoff) => written(handoff) < (trail.rejected ?? 0));
  const summary = handoffKind(detail.latest_handoff) === "written" && shown.handoff;
  const isNews = (log: Entry) => !summary || timeOf(log) >= timeOf(summary);
  const progress = shown.logs.filter((log) => isProgress(log) && isNews(log));
  const work = await findWork(folderOf(project), trail);
  return { work, handoffs, rejectedHandoff: rejected?.id ?? null, progress, files };
}
