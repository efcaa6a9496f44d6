import type { Detail } from "#shared/api.ts";
import { exportEntrySchema } from "#shared/td.ts";
import { type DashboardOptions, startDashboard, TD_TOWER } from "#test/support/dashboard.ts";
import { openDatabase } from "#test/support/database.ts";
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

/** Holds a transaction open on the tracker's database, as a forgotten sqlite3 shell would. */
export function lockDatabase(project: ScratchProject): () => void {
  const database = openDatabase(project);
  // A reader is enough to hold up td's writers; td-lite's wait only for another writer.
  database.exec(project.tracker.kind === "td" ? "BEGIN; SELECT count(*) FROM issues" : "BEGIN IMMEDIATE");
  return () => {
    database.exec("ROLLBACK");
    database.close();
  };
}

export async function exportOf(project: ScratchProject) {
  return exportEntrySchema.array().parse(JSON.parse(await project.td("export")));
}

/** The rows that td's own export implies, by id. */
export async function rowsInTd(project: ScratchProject) {
  const entries = await exportOf(project);
  const unclosed = entries.filter(({ issue }) => issue.status !== "closed").map(({ issue }) => issue.id);
  const rows = entries.map(({ issue, dependencies, logs, handoffs }) => {
    const { id, title, status, labels, implementer_session, parent_id, due_date } = issue;
    const blockers = dependencies.map((edge) => edge.depends_on_id).filter((target) => unclosed.includes(target));
    const times = [issue.updated_at, ...[...logs, ...handoffs].map((entry) => entry.timestamp)].map(Date.parse);
    const active = Math.floor(Math.max(...times) / 1000) * 1000;
    return { id, title, status, labels, implementer_session, parent_id, due_date, blockers: blockers.sort(), active };
  });
  return rows.sort(byId);
}

export const byId = (a: { id: string }, b: { id: string }) => a.id.localeCompare(b.id);

export const commentsIn = ({ events }: Detail) => events.filter(({ kind }) => kind === "comment");
