import { isDeepStrictEqual } from "node:util";
import { perProject } from "#server/projects/per-project.ts";
import type { Project } from "#server/projects/project.ts";
import { type CurrentHandoffs, HANDOFFS } from "#shared/context.ts";
import { currentHandoffs } from "./handoffs.ts";
import { placesOf } from "./places.ts";
import { ProjectContext } from "./project-context.ts";

export const contextOf = perProject((project) => {
  const places = placesOf(project.location.root, project.environment);
  const context = new ProjectContext(places, () => project.stale("context"));
  project.signal.addEventListener("abort", () => context.close());
  return context;
});

const answered = perProject((project) => {
  const last: { answer?: CurrentHandoffs } = {};
  // As with the files, one notice follows each answer; with no page open, no more work is done.
  project.on("revisions", () => {
    if (!last.answer || isDeepStrictEqual(last.answer, currentHandoffs(project))) return;
    last.answer = undefined;
    project.stale("context", [HANDOFFS]);
  });
  return last;
});

export function handoffsOf(project: Project): CurrentHandoffs {
  const answer = currentHandoffs(project);
  answered(project).answer = answer;
  return answer;
}
