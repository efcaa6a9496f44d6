import Fastify, { type FastifyError, type FastifyInstance } from "fastify";
import { asRefusal, InvalidFields, type RefusalKind } from "#tracker/operations/failure.ts";
import type { Project } from "#tracker/operations/project.ts";
import { boardRoutes } from "./boards.ts";
import type { Events } from "./events.ts";
import { type Access, fail, guard } from "./guard.ts";
import { issueRoutes } from "./issues.ts";
import { projectRoutes } from "./project.ts";
import { parseBody, type Request } from "./route.ts";

const ROUTES = [...projectRoutes, ...issueRoutes, ...boardRoutes];
const MAX_BODY_BYTES = 16 * 2 ** 20;

const ERRORS: Record<RefusalKind, [status: number, code: string]> = {
  invalid: [400, "validation_error"],
  needs_reason: [400, "forbidden"],
  forbidden: [403, "forbidden"],
  not_found: [404, "not_found"],
  conflict: [409, "conflict"],
  internal: [500, "internal"],
};

export function buildApp(project: Project, events: Events, access: Access): FastifyInstance {
  const app = Fastify({
    bodyLimit: MAX_BODY_BYTES,
    forceCloseConnections: true,
    routerOptions: { maxParamLength: 1000 },
  });
  app.addHook("onRequest", guard(access));
  // Clients of td send JSON under any content type, or none.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("*", { parseAs: "string" }, (_, text, done) => done(null, text));

  for (const route of ROUTES) {
    app.route<{ Params: { id?: string; part?: string } }>({
      method: route.method,
      url: route.path,
      handler({ params: { id = "", part = "" }, url, body }, reply) {
        const query = new URL(url, "http://localhost").searchParams;
        const request: Request = { id, part, query, body: (shape) => parseBody(body, shape) };
        const data =
          route.method === "GET"
            ? project.read((view) => route.handle(view, request))
            : project.write((change) => route.handle(change, request));
        reply.code(route.status ?? 200).send({ ok: true, data });
        if (route.method !== "GET") events.check();
      },
    });
  }

  app.get("/v1/events", (request, reply) => {
    events.attach(reply.raw, request.headers["last-event-id"]);
    reply.hijack();
  });

  app.setNotFoundHandler(({ url }, reply) => {
    const known = ROUTES.some(({ method }) => app.findRoute({ method, url }));
    reply.code(known ? 405 : 404).send(known ? "Method Not Allowed\n" : "404 page not found\n");
  });

  app.setErrorHandler<FastifyError>((error, _, reply) => {
    if (error instanceof InvalidFields)
      return fail(reply, ...ERRORS.invalid, "Validation failed", { fields: error.fields });
    if (error.statusCode && error.statusCode < 500)
      return fail(reply, error.statusCode, "validation_error", error.message);
    const { kind, message } = asRefusal(error);
    return fail(reply, ...ERRORS[kind], message);
  });
  return app;
}
