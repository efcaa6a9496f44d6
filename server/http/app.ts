import websocket from "@fastify/websocket";
import fastify, { type FastifyInstance, type FastifyRequest } from "fastify";
import helmet from "helmet";
import type { Projects } from "#server/projects/projects.ts";
import { MAX_BODY_BYTES } from "#shared/limits.ts";
import { Failure } from "#shared/node/failure.ts";
import { WITHOUT_SCHEMAS } from "#shared/node/without-schemas.ts";
import { PROOF_PATH } from "#shared/proof.ts";
import { outcomePath, SOCKET_PATH, SOCKET_PROTOCOL } from "#shared/protocol.ts";
import { type Access, requireLocalCaller } from "./access.ts";
import { Call } from "./call.ts";
import { sendError } from "./errors.ts";
import { acceptOnlyJson } from "./json.ts";
import { Outcomes } from "./outcomes.ts";
import { pageBuild, sendPage } from "./page.ts";
import { showProof } from "./routes/keys.ts";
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

const keyOf = ({ headers }: FastifyRequest) => headers["idempotency-key"]?.toString();

/** Every route registered here needs the secret. */
function serveApi(api: FastifyInstance, projects: Projects, access: Access): void {
  const outcomes = new Outcomes();
  const tabs = new Tabs(projects, pageBuild());
  const callOf = (request: FastifyRequest) => new Call(request, projects, access).ready();
  api.addHook("onRequest", async (request, reply) => {
    reply.header("cache-control", "no-store");
    await access.require(request);
  });
  api.get(SOCKET_PATH, { websocket: true }, (socket) => tabs.welcome(socket));
  for (const [method, url, handle] of ROUTES) {
    if (method === "GET") {
      api.get(url, async (request) => handle(await callOf(request)));
      continue;
    }
    const send = async (request: FastifyRequest) => handle(await callOf(request)).send();
    api.route({ method, url, handler: (request) => outcomes.once(keyOf(request), () => send(request)) });
    api.post(outcomePath(method, url), async (request) => {
      const call = await callOf(request);
      return outcomes.find(keyOf(request), handle(call), call.sentSince());
    });
  }
  api.all("/api/*", () => {
    throw new Failure("not_found", "There is no such route.");
  });
}

export async function createApp(projects: Projects, access: Access): Promise<FastifyInstance> {
  const app = fastify({
    bodyLimit: MAX_BODY_BYTES,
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
  app.get(PROOF_PATH, (request) => showProof(new Call(request, projects, access)));
  await app.register(async (api) => serveApi(api, projects, access));
  return app;
}
