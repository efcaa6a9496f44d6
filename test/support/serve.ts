import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { createParser } from "eventsource-parser";
import { z } from "zod";
import {
  healthSchema,
  type Issue,
  issueDetailSchema,
  issuePageSchema,
  issueSchema,
  monitorSchema,
  portFileSchema,
  tdErrorSchema,
  transitionReplySchema,
} from "#shared/td.ts";
import type { Transition } from "#shared/vocabulary.ts";
import type { ScratchProject } from "./project.ts";
import type { RunOptions } from "./sandbox.ts";

export const TOKEN = "contract-token";

const replySchema = z.object({ ok: z.boolean(), data: z.unknown().optional(), error: tdErrorSchema.optional() });
const issueReplySchema = z.object({ issue: issueSchema });
const eventSchema = z.object({ change_token: z.string() });

export type Reply = z.infer<typeof replySchema> & { status: number };

/** A tracker's own `serve`, spoken to directly. It stops with the sandbox. */
export class Serve {
  port = 0;
  /** All that it has written to stderr. */
  stderr = "";
  private readonly streams = new AbortController();
  private readonly exited: Promise<unknown>;

  private constructor(readonly process: ChildProcess) {
    this.exited = once(process, "close");
    process.stderr?.on("data", (chunk) => {
      this.stderr += chunk;
    });
  }

  static async start(project: ScratchProject, flags: string[] = [], { cwd, env }: RunOptions = {}): Promise<Serve> {
    const [file, ...leading] = project.tracker.command;
    const serve = new Serve(
      spawn(file, [...leading, "serve", "--addr", "127.0.0.1", "--token", TOKEN, ...flags], {
        cwd: cwd ?? project.root,
        env: { ...project.sandbox.env, ...env },
        stdio: ["ignore", "ignore", "pipe"],
      }),
    );
    project.sandbox.onDispose(() => serve.stop("SIGKILL"));
    while (!serve.port) {
      if (serve.process.exitCode !== null) throw new Error(`serve exited:\n${serve.stderr}`);
      await setTimeout(10);
      const written = await readPortFile(project).catch(() => undefined);
      if (written && written.pid === serve.process.pid) serve.port = written.port;
    }
    return serve;
  }

  async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
    this.streams.abort();
    this.process.kill(signal);
    await this.exited;
  }

  fetch(path: string, init: RequestInit = {}): Promise<Response> {
    const headers = { authorization: `Bearer ${TOKEN}`, ...init.headers };
    return fetch(`http://127.0.0.1:${this.port}${path}`, { ...init, headers });
  }

  /** Any route under `/v1`, whether or not it succeeds. */
  async send(method: string, path: string, body?: object): Promise<Reply> {
    const json = body && { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
    const response = await this.fetch(`/v1${path}`, { method, ...json });
    return { status: response.status, ...replySchema.parse(await response.json()) };
  }

  /** The data of a request that must succeed. */
  async data<Data>(schema: z.ZodType<Data>, method: string, path: string, body?: object): Promise<Data> {
    const reply = await this.send(method, path, body);
    if (!reply.ok) throw new Error(`${method} ${path} answered ${reply.status}: ${JSON.stringify(reply.error)}`);
    return schema.parse(reply.data);
  }

  async token(): Promise<string> {
    const response = await this.fetch("/health");
    return z.object({ data: healthSchema }).parse(await response.json()).data.change_token;
  }

  detail(id: string) {
    return this.data(issueDetailSchema, "GET", `/issues/${id}?with=reviews`);
  }

  async issue(id: string): Promise<Issue> {
    return (await this.detail(id)).issue;
  }

  list(parameters: string | Record<string, string> = {}) {
    return this.data(issuePageSchema, "GET", `/issues?${new URLSearchParams(parameters)}`);
  }

  /** The ids that a TDQ query finds, closed issues included. */
  async query(tdq: string): Promise<string[]> {
    const { issues } = await this.list({ search: tdq, search_mode: "tdq", include_closed: "true", limit: "1000" });
    return issues.map((issue) => issue.id);
  }

  async activity() {
    return (await this.data(monitorSchema, "GET", "/monitor?search_mode=text&search=nothing-matches")).monitor.activity;
  }

  async create(fields: object = {}): Promise<string> {
    const body = { title: "An issue made over HTTP", ...fields };
    return (await this.data(issueReplySchema, "POST", "/issues", body)).issue.id;
  }

  async edit(id: string, fields: object): Promise<Issue> {
    return (await this.data(issueReplySchema, "PATCH", `/issues/${id}`, fields)).issue;
  }

  move(id: string, transition: Transition, body: object = {}) {
    return this.data(transitionReplySchema, "POST", `/issues/${id}/${transition}`, body);
  }

  /** Opens the event stream. The list that is returned grows as events arrive. */
  async events(headers: Record<string, string> = {}): Promise<Array<{ type?: string; token: string }>> {
    const events: Array<{ type?: string; token: string }> = [];
    const parser = createParser({
      onEvent: ({ event, data }) =>
        events.push({ type: event, token: eventSchema.parse(JSON.parse(data)).change_token }),
    });
    const response = await this.fetch("/v1/events", { headers, signal: this.streams.signal });
    const sink = new WritableStream<string>({ write: (text) => parser.feed(text) });
    // The stream only ever ends by being cut.
    response.body
      ?.pipeThrough(new TextDecoderStream())
      .pipeTo(sink)
      .catch(() => {});
    return events;
  }
}

export function portFilePath(project: ScratchProject): string {
  return join(project.root, project.tracker.folder, "serve-port");
}

export async function readPortFile(project: ScratchProject) {
  return portFileSchema.parse(JSON.parse(await readFile(portFilePath(project), "utf8")));
}

export const servePid = async (project: ScratchProject) => (await readPortFile(project)).pid;
