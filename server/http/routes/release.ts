import { release } from "#server/features/issues/release.ts";
import type { Call } from "#server/http/call.ts";
import { releaseRequestSchema } from "#shared/api.ts";

export function create(call: Call) {
  return release(call.project, call.id(), call.body(releaseRequestSchema));
}
