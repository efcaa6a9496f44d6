import { type DashboardOptions, startDashboard, TD_TOWER } from "#test/support/dashboard.ts";
import type { ScratchProject } from "#test/support/project.ts";
import type { RunOptions, Sandbox } from "#test/support/sandbox.ts";

/** A dashboard on one project, with a tab that has it live and indexed. */
export async function watch(project: ScratchProject, options?: DashboardOptions) {
  const dashboard = await startDashboard(project.sandbox, [project.root], options);
  const tab = await (await dashboard.connect()).ready();
  const api = tab.api(project);
  const issue = (id: string) => `${api}/issues/${id}`;
  return {
    dashboard,
    tab,
    api,
    issue,
    row: (id: string) => tab.row(project, id),
    /** The ids that a search for these words finds in long text. */
    found: async (words: string): Promise<string[]> =>
      (await dashboard.call("GET", `${api}/search?q=${encodeURIComponent(words)}`)).map(({ id }: { id: string }) => id),
    /** Reads the issue, as a user would, and then asks for a transition. */
    move: async (id: string, name: string, body: object = {}) => {
      const { seen } = await dashboard.call("GET", issue(id));
      return dashboard.request("POST", `${issue(id)}/transitions/${name}`, { seen, ...body });
    },
  };
}

/** Runs td-tower where it is expected to end by itself. */
export function runToEnd(sandbox: Sandbox, args: string[], options?: RunOptions) {
  return sandbox.run([...TD_TOWER, "--no-open", ...args], options);
}
