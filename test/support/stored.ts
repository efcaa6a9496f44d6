import type { ScratchProject } from "./project.ts";

interface Exported {
  issue: { id: string; title: string; status: string; type: string; priority: string; labels?: string[] };
  dependencies: Array<{ depends_on_id: string }>;
}

/** An export leaves out what is empty. */
const EMPTY = { description: "", acceptance: "", sprint: "", parent_id: null, due_date: null, defer_until: null };

/** Every field of every issue that is not deleted, as the tracker's CLI exports them. */
export async function storedIssues(project: ScratchProject) {
  const entries: Exported[] = JSON.parse(await project.td("export"));
  return entries.map(({ issue, dependencies }) => ({
    ...EMPTY,
    ...issue,
    labels: issue.labels ?? [],
    dependencies: dependencies.map((edge) => edge.depends_on_id),
  }));
}

export async function stored(project: ScratchProject, id: string) {
  const issue = (await storedIssues(project)).find((candidate) => candidate.id === id);
  if (!issue) throw new Error(`${project.name} has no ${id}`);
  return issue;
}
