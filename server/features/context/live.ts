import { perProject } from "#server/projects/per-project.ts";
import { placesOf } from "./places.ts";
import { ProjectContext } from "./project-context.ts";

export const contextOf = perProject((project) => {
  const places = placesOf(project.location.root, project.environment);
  const context = new ProjectContext(places, () => project.stale("context"));
  project.signal.addEventListener("abort", () => context.close());
  return context;
});
