import type { Call } from "#server/http/call.ts";
import { locateNamed } from "#server/td/locate.ts";
import { addProjectSchema, renameProjectSchema } from "#shared/api.ts";

/** A folder with both trackers adds two projects; the answer is the first. */
export function add(call: Call) {
  const [project] = locateNamed(call.body(addProjectSchema).path).map((location) => call.projects.add(location));
  return project?.info;
}

export function rename(call: Call) {
  call.projects.rename(call.project.id, call.body(renameProjectSchema).name);
}

export function remove({ projects, project }: Call) {
  return projects.remove(project.id);
}

export function retry({ project }: Call) {
  project.connection.retry();
}
