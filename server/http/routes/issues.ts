import { z } from "zod";
import { recordReview, transition } from "#server/features/issues/transitions.ts";
import type { Call } from "#server/http/call.ts";
import { readDetail } from "#server/writes/seen.ts";
import { type Detail, reviewRequestSchema, transitionRequestSchema } from "#shared/api.ts";
import { TRANSITIONS } from "#shared/vocabulary.ts";

export async function show(call: Call): Promise<Detail> {
  return readDetail(call.project, call.id());
}

export function move(call: Call) {
  const name = call.param("name", z.enum(TRANSITIONS));
  return transition(call.project, call.id(), name, call.body(transitionRequestSchema));
}

export function review(call: Call) {
  return recordReview(call.project, call.id(), call.body(reviewRequestSchema));
}
