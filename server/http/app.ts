import websocket from "@fastify/websocket";
import fastify, { type FastifyInstance } from "fastify";
import helmet from "helmet";
import { MAX_BODY_BYTES } from "#shared/limits.ts";
import { Failure } from "#shared/node/failure.ts";
import { SOCKET_PATH, SOCKET_PROTOCOL } from "#shared/protocol.ts";
import { sendError } from "./errors.ts";
import { acceptOnlyJson, requireLocalCaller } from "./guard.ts";
import { pageBuild, servePage } from "./page.ts";
import { addRoutes, type Handlers, type Services } from "./route.ts";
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

/** Every route registered here is guarded by `access`. */
function serveApi(api: FastifyInstance, handlers: Handlers, services: Services): void {
  const { projects, values, access } = services;
  const tabs = new Tabs(projects, values, pageBuild());
  api.addHook("onRequest", async (request, reply) => {
    reply.header("cache-control", "no-store");
    await access.require(request);
  });
  api.get(SOCKET_PATH, { websocket: true }, (socket) => tabs.welcome(socket));
  addRoutes(api, handlers, services);
  api.all("/api/*", () => {
    throw new Failure("not_found", "There is no such route.");
  });
}

export async function createApp(handlers: Handlers, services: Services): Promise<FastifyInstance> {
  const app = fastify({
    bodyLimit: MAX_BODY_BYTES,
    forceCloseConnections: true,
    exposeHeadRoutes: false,
    frameworkErrors: sendError,
  });
  app.setErrorHandler(sendError);
  acceptOnlyJson(app);
  await app.register(websocket, { options: { maxPayload: 1024, handleProtocols: () => SOCKET_PROTOCOL } });
  app.addHook("onRequest", (request, reply, done) => addSecurityHeaders(request.raw, reply.raw, () => done()));
  app.addHook("onRequest", requireLocalCaller);
  await servePage(app, () => services.values.get("theme"));
  await app.register(async (api) => serveApi(api, handlers, services));
  return app;
}
