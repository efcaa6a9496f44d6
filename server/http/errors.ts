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

function toFailure(error: FastifyError | Failure): Failure {
  if (error instanceof Failure) return error;
  if (error.statusCode === 413) return new Failure("too_large", TOO_LONG);
  if (error.statusCode && error.statusCode < 500) return new Failure("invalid", error.message);
  console.error(error);
  return new Failure("internal", error.message);
}

export function sendError(error: FastifyError | Failure, _request: FastifyRequest, reply: FastifyReply): void {
  const { code, message, extra } = toFailure(error);
  void reply.code(STATUS[code]).send({ error: { code, message, differences: extra.differences } } satisfies ErrorReply);
}
