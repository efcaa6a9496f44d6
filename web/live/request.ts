import type { ErrorCode, ErrorReply } from "#shared/api.ts";
import type { Difference } from "#shared/seen.ts";
import { authorize, forgetToken } from "./key.ts";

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

export const hasCode = (error: unknown, code: ErrorCode): error is ApiError =>
  error instanceof ApiError && error.code === code;

export const NO_ANSWER = "td-tower did not answer.";
export const CHECK_RUNNING = "Check that it is running, then try again.";

export async function call<Reply>(path: string, token: string, init: RequestInit): Promise<Reply> {
  const reply = await fetch(path, { ...init, headers: { authorization: `Bearer ${token}`, ...init.headers } });
  const body = await reply.json();
  if (reply.ok) return body;
  // The token is from before a restart, of which the socket has yet to tell.
  if (reply.status === 401) forgetToken();
  throw reply.status === 401 ? new Error(NO_ANSWER) : new ApiError(body.error);
}

export async function get<Reply>(path: string, signal?: AbortSignal): Promise<Reply> {
  try {
    return await call<Reply>(path, (await authorize()).token, { signal });
  } catch (error) {
    throw error instanceof ApiError
      ? error
      : new ApiError({ code: "offline", message: `${NO_ANSWER} ${CHECK_RUNNING}` });
  }
}
