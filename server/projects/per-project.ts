import type { Project } from "./project.ts";

/** State that a feature keeps for each project: made on first use, and dropped with the project. */
export function perProject<State>(create: (project: Project) => State): (project: Project) => State {
  const states = new WeakMap<Project, State>();
  return (project) => {
    const state = states.get(project) ?? create(project);
    states.set(project, state);
    return state;
  };
}
