import type { ErrorCode, ErrorReply, Input, ReadRoute, Reply, Route } from "#shared/api.ts";
import type { Difference } from "#shared/issue-version.ts";
import { authorize, forgetToken } from "./key.ts";

export class ApiError extends Error {
  readonly code: ErrorCode;
  readonly differences: Difference[];
  /** The message without its word on what was saved, for a write of which an earlier step was. */
  override readonly cause: string;

  constructor({ code, message, nothingSaved, differences = [] }: ErrorReply["error"]) {
    super(nothingSaved ? `Nothing was saved. ${message}` : message);
    this.cause = message;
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

interface Parts {
  params?: Record<string, string>;
  query?: Record<string, string>;
  body?: unknown;
}

/** The method, address and body that a route of the contract is asked with. */
export function toRequest<R extends Route>(route: R, input: Input<R>) {
  const { params, query, body = {} }: Parts = Object(input);
  const [method = "", pattern = ""] = route.split(" ");
  const path = pattern.replace(/:(\w+)/g, (_, name) => encodeURIComponent(params?.[name] ?? ""));
  return { method, url: `/api${path}${query ? `?${new URLSearchParams(query)}` : ""}`, body: JSON.stringify(body) };
}

export const hasCode = (error: unknown, code: ErrorCode): error is ApiError =>
  error instanceof ApiError && error.code === code;

export const NO_ANSWER = "td-tower did not answer.";
export const CHECK_RUNNING = "Check that it is running, then try again.";

export async function call<Result>(url: string, token: string, init: RequestInit): Promise<Result> {
  const reply = await fetch(url, { ...init, headers: { authorization: `Bearer ${token}`, ...init.headers } });
  const body = await reply.json();
  if (reply.ok) return body;
  // The token is from before a restart, of which the socket has yet to tell.
  if (reply.status === 401) forgetToken();
  throw reply.status === 401 ? new Error(NO_ANSWER) : new ApiError(body.error);
}

export async function get<R extends ReadRoute>(route: R, input: Input<R>, signal?: AbortSignal): Promise<Reply<R>> {
  try {
    return await call(toRequest(route, input).url, (await authorize()).token, { signal });
  } catch (error) {
    throw error instanceof ApiError
      ? error
      : new ApiError({ code: "offline", message: `${NO_ANSWER} ${CHECK_RUNNING}` });
  }
}
