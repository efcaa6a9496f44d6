import type { Call } from "#server/http/call.ts";
import { VERSION } from "#shared/version.ts";

export function show({ access }: Call) {
  return { key: access.secret };
}

/** For a second start, which opens the browser on this dashboard. */
export function issueTicket({ access }: Call) {
  return { ticket: access.issueTicket(), version: VERSION };
}
