import type { ErrorCode, ErrorReply } from "#shared/api.ts";
import { REPEAT_HEADER } from "#shared/protocol.ts";
import type { Difference } from "#shared/seen.ts";
import { storedKey } from "./key.ts";

export class ApiError extends Error {
  readonly code: ErrorCode;
  readonly differences: Difference[];

  constructor({ code, message, differences = [] }: ErrorReply["error"]) {
    super(message);
    this.code = code;
    this.differences = differences;
  }
}

export interface IssueRef {
  project: string;
  id: string;
}

/** Two projects may hold the same issue id, so an issue is known by both. A joined string is quicker to look up. */
export const keyOf = ({ project, id }: IssueRef) => [project, id].join("/");

export function refOf(key: string): IssueRef {
  const [project = "", ...id] = key.split("/");
  return { project, id: id.join("/") };
}

export const projectPath = (project: string) => `/api/projects/${encodeURIComponent(project)}`;
export const issuePath = ({ project, id }: IssueRef) => `${projectPath(project)}/issues/${encodeURIComponent(id)}`;

async function call<Reply>(path: string, init: RequestInit, headers: Record<string, string> = {}): Promise<Reply> {
  const reply = await fetch(path, { ...init, headers: { authorization: `Bearer ${storedKey()}`, ...headers } });
  const body = await reply.json();
  if (!reply.ok) throw new ApiError(body.error);
  return body;
}

function explain(error: unknown): never {
  if (error instanceof ApiError) throw error;
  throw new ApiError({
    code: "offline",
    message: "td-tower did not answer. Check that it is running, then try again.",
  });
}

export function get<Reply>(path: string, signal?: AbortSignal): Promise<Reply> {
  return call<Reply>(path, { signal }).catch(explain);
}

export type Method = "POST" | "PUT" | "PATCH" | "DELETE";

interface Attempt {
  write: string;
  key: string;
  firstSent: number;
}

/** Writes that have not succeeded. Sending one again says so, so a double click or a retry writes once. */
const unfinished = new Map<string, Attempt>();

/** Holds one attempt beyond the life of the tab, so that a draft that is sent again after a reload is known too. */
export interface AttemptStore {
  read(): string;
  write(value: string): void;
}

export async function send<Reply>(
  method: Method,
  path: string,
  payload: object = {},
  store?: AttemptStore,
): Promise<Reply> {
  const body = JSON.stringify(payload);
  const write = `${method} ${path} ${body}`;
  const stored: Attempt | null = JSON.parse(store?.read() || "null");
  const earlier = stored?.write === write ? stored : unfinished.get(write);
  const attempt = earlier ?? { write, key: crypto.randomUUID(), firstSent: Date.now() };
  function remember(key: string): void {
    unfinished.set(write, { ...attempt, key });
    store?.write(JSON.stringify(unfinished.get(write)));
  }
  remember(attempt.key);
  const headers = {
    "content-type": "application/json",
    "idempotency-key": attempt.key,
    ...(earlier && { [REPEAT_HEADER]: String(Date.now() - earlier.firstSent) }),
  };
  try {
    const reply = await call<Reply>(path, { method, body }, headers);
    unfinished.delete(write);
    store?.write("");
    return reply;
  } catch (error) {
    // The same key would only get the same refusal.
    if (error instanceof ApiError) remember(crypto.randomUUID());
    return explain(error);
  }
}
