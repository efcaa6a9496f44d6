import { followDecisions } from "./features/agents/decisions.ts";
import { followFeed } from "./features/agents/feed.ts";
import { followSummaries } from "./features/agents/summaries.ts";
import { followInbox } from "./features/inbox/inbox.ts";
import type { Project } from "./projects/project.ts";
import type { ProjectFiles } from "./state/project-files.ts";
import { Timelines } from "./timeline/timelines.ts";
import { watchWork } from "./work/watch.ts";

/**
 * What follows each project for as long as it is on show. A feature is called before the project's first read:
 * it listens to the project's events, keeps its collections up to date, and ends with `project.signal`.
 * What it must remember across runs goes in `files`.
 */
export const FEATURES: Array<(project: Project, files: ProjectFiles) => unknown> = [
  (project, files) => new Timelines(project, files),
  followFeed,
  followDecisions,
  followSummaries,
  followInbox,
  watchWork,
];
