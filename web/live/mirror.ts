import type { Change, CollectionName, Collections, ProjectInfo } from "#shared/protocol.ts";
import { keyOf } from "./issue-ref.ts";

/** An item that knows where it is from. `changedAt` is when this tab saw it change, or 0. */
export type Located<Item> = Item & { project: string; key: string; changedAt: number };

export type Items<Name extends CollectionName> = ReadonlyMap<string, Located<Collections[Name]>>;

/** The server's collections, by name and then by project. Never changed in place, so identity tells what changed. */
export type Mirror = { [Name in CollectionName]?: Record<string, Items<Name>> };

export function applyChange(mirror: Mirror, { collection, project, upsert, remove, initial, whole }: Change): Mirror {
  const items = new Map<string, unknown>(whole ? [] : mirror[collection]?.[project]);
  const changedAt = initial ? 0 : Date.now();
  for (const id of remove) items.delete(id);
  for (const item of upsert) {
    items.set(item.id, Object.assign(item, { project, key: keyOf({ project, id: item.id }), changedAt }));
  }
  return { ...mirror, [collection]: { ...mirror[collection], [project]: items } };
}

export function keepProjects(mirror: Mirror, projects: ProjectInfo[]): Mirror {
  const isKept = ([id]: [string, unknown]) => projects.some((project) => project.id === id);
  return Object.fromEntries(
    Object.entries(mirror).map(([name, byProject]) => {
      const entries = Object.entries(byProject);
      return [name, entries.every(isKept) ? byProject : Object.fromEntries(entries.filter(isKept))];
    }),
  );
}
