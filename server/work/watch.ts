import { ifGitFails } from "#server/git/git.ts";
import { takeSnapshot } from "#server/git/snapshot.ts";
import type { Project } from "#server/projects/project.ts";
import type { KnownIssue } from "#server/replica/issues.ts";
import type { ProjectFiles } from "#server/state/project-files.ts";
import type { NotedSnapshot } from "#server/state/work-notes.ts";
import { type IssueTimeline, timelinesOf } from "#server/timeline/timelines.ts";
import { cluesOf } from "./clues.ts";
import { HOUR, NOTICE } from "./periods.ts";
import { placeByName } from "./place.ts";
import { openNotes, repositoryOf } from "./sources.ts";

const PRUNE_EVERY = HOUR / 6;
const AT_WORK = ["in_progress", "in_review"];

/** The latest change of status, if it has just begun or ended some work or its review. */
function freshTurnOf({ events }: IssueTimeline) {
  const [before, last] = [undefined, ...events.filter(({ status }) => status)].slice(-2);
  const matters = [before, last].some((event) => AT_WORK.includes(event?.status ?? ""));
  return matters && last && last.time > Date.now() - NOTICE ? last : undefined;
}

/** Notes what is uncommitted in an issue's checkout whenever it is started, submitted or judged. */
export function watchWork(project: Project, files: ProjectFiles): void {
  const notes = openNotes(project, files);
  const waiting = new Map<string, KnownIssue>();
  const noted = new Map<string, string>();
  let queue = Promise.resolve();

  /** Issues that move together share one look at each checkout. */
  async function noteWaiting(): Promise<void> {
    const issues = [...waiting.values()];
    waiting.clear();
    const snapshots = new Map<string, NotedSnapshot>();
    let repository: Awaited<ReturnType<typeof repositoryOf>> | undefined;
    for (const issue of issues) {
      repository ??= await repositoryOf(project, issue);
      const path =
        placeByName(repository, cluesOf(project, issue))?.checkout ?? notes.of(issue.id).snapshots.at(-1)?.checkout;
      if (!path || !repository.branches.some(({ checkout }) => checkout === path)) continue;
      const time = Date.now();
      const { head, files } = snapshots.get(path) ?? (await takeSnapshot({ ...repository.folder, path }));
      const snapshot = snapshots.get(path) ?? { time, checkout: path, head, files };
      snapshots.set(path, snapshot);
      if (!project.signal.aborted) notes.addSnapshot(issue.id, snapshot);
    }
  }

  const prune = () => notes.prune().catch(console.error);
  const pruning = setInterval(prune, PRUNE_EVERY).unref();
  project.signal.addEventListener("abort", () => clearInterval(pruning));
  void prune();

  timelinesOf(project).on("changed", (timelines, initial) => {
    for (const timeline of initial ? [] : timelines) {
      const turn = freshTurnOf(timeline);
      if (!turn) noted.delete(timeline.id);
      if (!turn || !timeline.issue || noted.get(timeline.id) === turn.id) continue;
      noted.set(timeline.id, turn.id);
      // Without a snapshot the signs still work, and the review says what keeps git from being read.
      if (waiting.size === 0)
        queue = queue
          .then(noteWaiting)
          .catch(ifGitFails(() => {}))
          .catch(console.error);
      waiting.set(timeline.id, timeline.issue);
    }
  });
}
