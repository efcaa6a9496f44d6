import { z } from "zod";
import type { Call } from "#server/http/call.ts";
import type { ContextHit, ContextReport, ContextText, CurrentHandoffs } from "#shared/context.ts";
import { Failure } from "#shared/node/failure.ts";

/** Loaded on first use, so that its parsers do not delay the dashboard's start. */
const load = () => import("#server/features/context/live.ts");
const contextOf = async (call: Call) => (await load()).contextOf(call.project);

const fileSchema = z.object({ path: z.string() });
const searchSchema = z.object({ q: z.string().max(1000) });

export async function report(call: Call): Promise<ContextReport> {
  return (await contextOf(call)).report();
}

export async function file(call: Call): Promise<ContextText> {
  const text = await (await contextOf(call)).text(call.query(fileSchema).path);
  if (!text) throw new Failure("not_found", "That is not one of this project's context files.");
  return text;
}

export async function search(call: Call): Promise<ContextHit[]> {
  return (await contextOf(call)).search(call.query(searchSchema).q);
}

export async function handoffs(call: Call): Promise<CurrentHandoffs> {
  return (await load()).handoffsOf(call.project);
}
