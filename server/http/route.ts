import type { FastifyInstance, FastifyRequest } from "fastify";
import { z } from "zod";
import type { Project } from "#server/projects/project.ts";
import type { Projects } from "#server/projects/projects.ts";
import type { Values } from "#server/state/values.ts";
import type { Write } from "#server/writes/write.ts";
import { API, type Declaration, type Parsed, type ReadRoute, type Reply, type Route } from "#shared/api.ts";
import { Failure } from "#shared/node/failure.ts";
import { outcomePath } from "#shared/protocol.ts";
import type { IssueDetail } from "#shared/td.ts";
import type { Access } from "./guard.ts";
import { toSentence } from "./invalid-input.ts";
import { Outcomes } from "./outcomes.ts";

/** Safe as one segment of td's routes and as an argument to td or git. */
const ID = /^\w[\w.-]{0,99}$/;
/** A page that loads as the dashboard starts may ask before td is up. */
const STARTUP_WAIT = 5000;
/** td's times are whole seconds, and a request takes a moment to arrive. */
const SENT_MARGIN = 2000;
const MOST_FAULTS = 3;

export interface Services {
  projects: Projects;
  access: Access;
  values: Values;
}

/** What a handler is given: its checked inputs, and what its path names. */
export type Call<R extends Route> = Services &
  Parsed<R> &
  (R extends `${string}:project${string}` ? { project: Project } : unknown) &
  (R extends `${string}/issues/:id${string}` ? { readIssue(): Promise<IssueDetail> } : unknown) & {
    /** The port that this server listens on, whichever one the caller dialled. */
    port: number;
  };

/** One for each route of the contract. A write's handler only describes it, so that it can be sent or looked for. */
export type Handlers = {
  [R in Route]: (call: Call<R>) => R extends ReadRoute ? Reply<R> | Promise<Reply<R>> : Write<Reply<R>>;
};

/** Parses a part of a request, or refuses it in plain sentences. */
function validate<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const parsed = schema.safeParse(value, { error: toSentence });
  if (parsed.success) return parsed.data;
  const sentences = new Set(parsed.error.issues.map(({ message }) => message));
  throw new Failure("invalid", [...sentences].slice(0, MOST_FAULTS).join(" "));
}

function requireId(value: string, project: Project | undefined): void {
  // An import can give an issue any id. The prefix keeps it from being a path or a flag.
  if (ID.test(value) || (value.startsWith("td-") && project?.replica.issues.has(value))) return;
  throw new Failure("invalid", `${JSON.stringify(value.slice(0, 100))} is not an id.`);
}

async function toCall(request: FastifyRequest, { params, query, body }: Declaration, services: Services) {
  const path = validate(z.record(z.string(), z.string()), { ...Object(request.params) });
  const { project: projectId, ...ids } = Object.fromEntries(
    Object.entries(path).filter(([name]) => !params?.shape[name]),
  );
  const project = projectId === undefined ? undefined : services.projects.get(projectId);
  if (project?.info.state === "loading") await project.settled(STARTUP_WAIT);
  for (const id of Object.values(ids)) requireId(id, project);
  return {
    ...services,
    params: { ...path, ...(params && validate(params, path)) },
    query: query && validate(query, request.query),
    body: body && validate(body, request.body),
    project,
    readIssue: () => project?.read(ids.id ?? ""),
    port: request.socket.localPort ?? 0,
  };
}

const keyOf = ({ headers }: FastifyRequest) => headers["idempotency-key"]?.toString();
const agoSchema = z.object({ ago: z.coerce.number(), elsewhere: z.stringbool().default(false) });

/** Serves each route of the contract with its handler, and for each write the question of what became of it. */
export function addRoutes(app: FastifyInstance, handlers: Handlers, services: Services): void {
  const outcomes = new Outcomes();
  for (const [route, declaration] of Object.entries<Declaration>(API)) {
    const [method = "", path] = route.split(" ");
    const url = `/api${path}`;
    // `Handlers` ties each to its declaration, which a loop cannot express.
    const handler = handlers[route as Route] as (call: object) => Write<unknown>;
    const handle = async (request: FastifyRequest) => handler(await toCall(request, declaration, services));
    if (method === "GET") {
      app.get(url, handle);
      continue;
    }
    const send = async (request: FastifyRequest) => (await handle(request)).send();
    app.route({ method, url, handler: (request) => outcomes.once(keyOf(request), () => send(request)) });
    app.post(outcomePath(method, url), async (request) => {
      const { ago, elsewhere } = validate(agoSchema, request.query);
      const since = Date.now() - ago - SENT_MARGIN;
      return outcomes.find(keyOf(request), await handle(request), since, elsewhere);
    });
  }
}
