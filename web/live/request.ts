import type { Input, ReadRoute, Reply, Route } from "#shared/api.ts";
import { ApiError } from "./api-error.ts";
import { authorize, forgetToken } from "./key.ts";

/** The page's side of shared/api.ts: one request, and `get`, which reads. */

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
