import { z } from "zod";
import type { Call } from "#server/http/call.ts";
import { ownWrite } from "#server/writes/write.ts";
import { VERSION } from "#shared/version.ts";

export function showProof(call: Call) {
  return call.access.prove(call.query(z.object({ challenge: z.string().max(100) })).challenge, call.port);
}

export function show({ access }: Call) {
  return { key: access.secret };
}

/** For a second start, which opens the browser on this dashboard. */
export function issueTicket({ access }: Call) {
  return ownWrite(() => ({ ticket: access.issueTicket(), version: VERSION }));
}
