import type { Project } from "#server/projects/project.ts";
import type { ProjectFiles } from "#server/state/project-files.ts";
import { timelinesOf } from "#server/timeline/timelines.ts";
import { updateDecisions } from "./decisions.ts";
import { watchExits } from "./exits.ts";
import { updateFeed } from "./feed.ts";
import { Summaries } from "./summaries.ts";

/** Keeps what the Agents page shows in step with a project's timelines. */
export function followAgents(project: Project, files: ProjectFiles): void {
  const hasExited = watchExits(project, files, (session) => summaries.publish([session], false));
  const summaries: Summaries = new Summaries(project.collection("summaries"), hasExited);
  timelinesOf(project).on("changed", (timelines, initial) => {
    updateFeed(project.collection("feed"), timelines, initial);
    updateDecisions(project.collection("decisions"), timelines, initial);
    summaries.update(timelines, initial);
  });
}
