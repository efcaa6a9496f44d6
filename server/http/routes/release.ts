import { release } from "#server/actions/release.ts";
import type { Call } from "#server/http/call.ts";
import { releaseRequestSchema } from "#shared/api.ts";

export function create(call: Call) {
  return release(call.project, call.id(), call.body(releaseRequestSchema));
}
