import type { Handlers } from "#server/http/route.ts";
import type { Project } from "#server/projects/project.ts";
import { Failure } from "#shared/node/failure.ts";
import { currentHandoffs } from "./handoffs.ts";

/** Loaded on first use, so that its parsers do not delay the dashboard's start. */
const load = () => import("./live.ts");
const contextOf = async (project: Project) => (await load()).contextOf(project);

export const contextRoutes = {
  "GET /projects/:project/context": async ({ project }) => (await contextOf(project)).report(),
  "GET /projects/:project/context/file": async ({ project, query }) => {
    const text = await (await contextOf(project)).text(query.path);
    if (!text) throw new Failure("not_found", "That is not one of this project's context files.");
    return text;
  },
  "GET /projects/:project/context/search": async ({ project, query }) => (await contextOf(project)).search(query.q),
  "GET /projects/:project/context/handoffs": ({ project }) => currentHandoffs(project),
} satisfies Partial<Handlers>;
