import type { Project } from "#server/projects/project.ts";
import { TDQ_SCAN_LIMIT } from "#server/td/client.ts";
import type { QueryResult } from "#shared/api.ts";
import { sortOf } from "#shared/query-sort.ts";

export const isPastScanLimit = ({ location, replica }: Project) =>
  location.tracker === "td" && replica.issues.size > TDQ_SCAN_LIMIT;

export async function runQuery(project: Project, tdq: string): Promise<QueryResult> {
  const ids = await project.td.query(tdq);
  const sort = sortOf(tdq);
  const sortValues = sort && ids.map((id) => project.replica.issues.get(id)?.[sort.field] ?? "");
  return { ids, sortValues, incomplete: isPastScanLimit(project) };
}
