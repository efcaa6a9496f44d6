import { type DashboardOptions, startDashboard } from "#test/support/dashboard.ts";
import type { ScratchProject } from "#test/support/project.ts";

/** A dashboard on one project, with a tab that has it live and indexed. */
export async function watch(project: ScratchProject, options?: DashboardOptions) {
  const dashboard = await startDashboard(project.sandbox, [project.root], options);
  const tab = await (await dashboard.connect()).ready();
  const api = tab.api(project);
  const issue = (id: string) => `${api}/issues/${id}`;
  return { dashboard, tab, api, issue, row: (id: string) => tab.row(project, id) };
}
