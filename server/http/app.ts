import websocket from "@fastify/websocket";
import fastify, { type FastifyInstance } from "fastify";
import helmet from "helmet";
import type { Projects } from "#server/projects/projects.ts";
import { MAX_TEXT_BYTES } from "#shared/limits.ts";
import { Failure } from "#shared/node/failure.ts";
import { WITHOUT_SCHEMAS } from "#shared/node/without-schemas.ts";
import { SOCKET_PATH, SOCKET_PROTOCOL } from "#shared/protocol.ts";
import { type Access, requireLocalCaller } from "./access.ts";
import { Call } from "./call.ts";
import { sendError } from "./errors.ts";
import { Answers } from "./idempotency.ts";
import { acceptOnlyJson } from "./json.ts";
import { pageBuild, sendPage } from "./page.ts";
import { ROUTES } from "./routes.ts";
import { Tabs } from "./socket.ts";

const CONTENT_SECURITY_POLICY = {
  defaultSrc: ["'self'"],
  styleSrc: ["'self'", "'unsafe-inline'"],
  imgSrc: ["'self'", "data:"],
  objectSrc: ["'none'"],
  frameSrc: ["'none'"],
  baseUri: ["'none'"],
  formAction: ["'none'"],
  frameAncestors: ["'none'"],
};

const addSecurityHeaders = helmet({
  contentSecurityPolicy: { useDefaults: false, directives: CONTENT_SECURITY_POLICY },
  strictTransportSecurity: false,
});

/** Every route registered here needs the secret. */
function serveApi(api: FastifyInstance, projects: Projects, access: Access, demo: boolean): void {
  const answers = new Answers();
  const tabs = new Tabs(projects, { build: pageBuild(), demo });
  api.addHook("onRequest", async (request, reply) => {
    reply.header("cache-control", "no-store");
    access.require(request);
  });
  api.get(SOCKET_PATH, { websocket: true }, (socket) => tabs.welcome(socket));
  for (const [method, url, handle] of ROUTES) {
    const answer = async (call: Call) => {
      await call.ready();
      return (await handle(call)) ?? {};
    };
    api.route({
      method,
      url,
      handler: (request) => answers.once(request, () => answer(new Call(request, projects, access))),
    });
  }
  api.all("/api/*", () => {
    throw new Failure("not_found", "There is no such route.");
  });
}

export async function createApp(projects: Projects, access: Access, demo: boolean): Promise<FastifyInstance> {
  // An edit carries several texts, each with the one that it replaces.
  const app = fastify({
    bodyLimit: 8 * MAX_TEXT_BYTES,
    forceCloseConnections: true,
    exposeHeadRoutes: false,
    frameworkErrors: sendError,
    schemaController: WITHOUT_SCHEMAS,
  });
  app.setErrorHandler(sendError);
  acceptOnlyJson(app);
  await app.register(websocket, { options: { maxPayload: 1024, handleProtocols: () => SOCKET_PROTOCOL } });
  app.addHook("onRequest", (request, reply, done) => addSecurityHeaders(request.raw, reply.raw, () => done()));
  app.addHook("onRequest", requireLocalCaller);
  app.setNotFoundHandler(sendPage);
  await app.register(async (api) => serveApi(api, projects, access, demo));
  return app;
}
