import type { FastifyRequest } from "fastify";
import { z } from "zod";
import type { Project } from "#server/projects/project.ts";
import type { Projects } from "#server/projects/projects.ts";
import type { Write } from "#server/writes/write.ts";
import { Failure } from "#shared/node/failure.ts";
import type { Access } from "./access.ts";

/** Safe as one segment of td's routes and as an argument to td or git. */
const ID = /^\w[\w.-]{0,99}$/;
/** A page that loads as the dashboard starts may ask before td is up. */
const STARTUP_WAIT = 5000;
/** td's times are whole seconds, and a request takes a moment to arrive. */
const SENT_MARGIN = 2000;

const paramsSchema = z.record(z.string(), z.string());
const agoSchema = z.object({ ago: z.coerce.number() });

function parse<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) =>
    path.length ? `${path.join(".")}: ${message}` : message,
  );
  throw new Failure("invalid", faults.slice(0, 3).join("; "));
}

/** What a handler is given: the one place where a request's parts are resolved and checked. */
export class Call {
  private readonly params: Record<string, string>;
  private readonly arrived = Date.now();

  constructor(
    private readonly request: FastifyRequest,
    readonly projects: Projects,
    readonly access: Access,
  ) {
    this.params = paramsSchema.parse({ ...Object(request.params) });
  }

  /** The project that `:project` names. */
  get project(): Project {
    return this.projects.get(this.params.project ?? "");
  }

  async ready(): Promise<this> {
    const project = this.projects.all().find(({ id }) => id === this.params.project);
    if (project?.info.state === "loading") await project.settled(STARTUP_WAIT);
    return this;
  }

  /** The port that this server listens on, whichever one the caller dialled. */
  get port(): number {
    return this.request.socket.localPort ?? 0;
  }

  /** When a write's outcome is asked for: the earliest time at which td can have saved it. */
  sentSince(): number {
    return this.arrived - this.query(agoSchema).ago - SENT_MARGIN;
  }

  /** A parameter of the path that holds an id; the issue's, unless another is named. */
  id(name = "id"): string {
    const value = this.params[name] ?? "";
    // An import can give an issue any id. The prefix keeps it from being a path or a flag.
    const isImported = () => value.startsWith("td-") && this.project.replica.issues.has(value);
    if (!ID.test(value) && !isImported())
      throw new Failure("invalid", `${JSON.stringify(value.slice(0, 100))} is not an id.`);
    return value;
  }

  param<Schema extends z.ZodType>(name: string, schema: Schema): z.output<Schema> {
    return parse(schema, this.params[name]);
  }

  query<Schema extends z.ZodType>(schema: Schema): z.output<Schema> {
    return parse(schema, this.request.query);
  }

  body<Schema extends z.ZodType>(schema: Schema): z.output<Schema> {
    return parse(schema, this.request.body);
  }
}

/** Results are sent as JSON. */
export type Route =
  | ["GET", string, (call: Call) => unknown]
  | ["POST" | "PUT" | "PATCH" | "DELETE", string, (call: Call) => Write<object>];
