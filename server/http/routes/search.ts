import { z } from "zod";
import { search } from "#server/features/issues/search.ts";
import type { Call } from "#server/http/call.ts";
import type { Project } from "#server/projects/project.ts";
import { TDQ_SCAN_LIMIT } from "#server/td/client.ts";
import type { QueryResult, SearchHit } from "#shared/api.ts";
import { sortOf } from "#shared/query-sort.ts";

const querySchema = z.object({ q: z.string().max(4000) });

export const isPastScanLimit = ({ location, replica }: Project) =>
  location.tracker === "td" && replica.issues.size > TDQ_SCAN_LIMIT;

export function byWords(call: Call): SearchHit[] {
  return search(call.project.replica, call.query(querySchema).q);
}

export async function byQuery(call: Call): Promise<QueryResult> {
  const { project } = call;
  const { q } = call.query(querySchema);
  const ids = await project.td.query(q);
  const sort = sortOf(q);
  const sortValues = sort && ids.map((id) => project.replica.issues.get(id)?.[sort.field] ?? "");
  return { ids, sortValues, incomplete: isPastScanLimit(project) };
}
