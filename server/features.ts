import { followInbox } from "./features/inbox/inbox.ts";
import type { Project } from "./projects/project.ts";
import { Chronicle } from "./timeline/chronicle.ts";

/**
 * What follows each project for as long as it is on show. A feature is called before the project's first read:
 * it listens to the project's events, keeps its collections up to date, and ends with `project.signal`.
 */
export const FEATURES: Array<(project: Project) => unknown> = [(project) => new Chronicle(project), followInbox];
