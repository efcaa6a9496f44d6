import type { FastifyError, FastifyReply, FastifyRequest } from "fastify";
import type { ErrorCode, ErrorReply } from "#shared/api.ts";
import { TOO_LONG } from "#shared/limits.ts";
import { Failure } from "#shared/node/failure.ts";

const STATUS: Record<ErrorCode, number> = {
  invalid: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  changed: 409,
  voids_approval: 409,
  partly_saved: 409,
  too_large: 413,
  refused: 422,
  internal: 500,
  unknown_outcome: 502,
  offline: 503,
};

/** Fastify's own refusals. */
const SENTENCES: Record<string, string> = {
  FST_ERR_CTP_INVALID_JSON_BODY: "The request's body is not valid JSON.",
  FST_ERR_CTP_INVALID_MEDIA_TYPE: "The request's body must be sent as application/json.",
  FST_ERR_BAD_URL: "The address is not a valid URL.",
};

const NOTHING_SAVED: ErrorCode[] = ["changed", "voids_approval", "too_large", "offline"];

function toFailure(error: FastifyError | Failure): Failure {
  if (error instanceof Failure) return error;
  if (error.statusCode === 413) return new Failure("too_large", TOO_LONG);
  if (error.statusCode && error.statusCode < 500) return new Failure("invalid", SENTENCES[error.code] ?? error.message);
  console.error(error);
  return new Failure("internal", error.message);
}

export function sendError(error: FastifyError | Failure, { method }: FastifyRequest, reply: FastifyReply): void {
  const { code, message, extra } = toFailure(error);
  const nothingSaved = (method !== "GET" && NOTHING_SAVED.includes(code)) || undefined;
  const body: ErrorReply = { error: { code, message, nothingSaved, differences: extra.differences } };
  void reply.code(STATUS[code]).send(body);
}
