import type { Handlers } from "#server/http/route.ts";
import { answer } from "./answer.ts";

export const inboxRoutes = {
  "POST /projects/:project/issues/:id/answers": ({ project, params, body }) => answer(project, params.id, body),
} satisfies Partial<Handlers>;
