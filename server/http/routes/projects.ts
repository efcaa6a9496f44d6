import type { Call } from "#server/http/call.ts";
import { locateNamed } from "#server/td/locate.ts";
import { ownWrite } from "#server/writes/write.ts";
import { addProjectSchema, renameProjectSchema } from "#shared/api.ts";

/** A folder with both trackers adds two projects; the answer is the first. */
export function add(call: Call) {
  const locations = locateNamed(call.body(addProjectSchema).path);
  return ownWrite(
    () => locations.map((location) => call.projects.add(location))[0]?.info,
    () => call.projects.infos().some(({ root }) => root === locations[0]?.root),
  );
}

export function rename(call: Call) {
  const { name } = call.body(renameProjectSchema);
  return ownWrite(
    () => call.projects.rename(call.project.id, name),
    () => call.project.info.name === name,
  );
}

export function remove(call: Call) {
  return ownWrite(
    () => call.projects.remove(call.project.id),
    () => call.projects.infos().every(({ id }) => id !== call.id("project")),
  );
}

export function retry({ project }: Call) {
  return ownWrite(() => project.connection.retry());
}
