import type { ShownFile } from "./shown-files.ts";

/** A folder, or with `file` a file. */
export interface TreeRow {
  key: string;
  name: string;
  depth: number;
  file?: ShownFile;
}

/** In the order of the diff. A folder that holds only another is one row with it. */
export function treeRows(files: ShownFile[], closed: ReadonlySet<string>, above = "", depth = 0): TreeRow[] {
  const groups = new Map<string, ShownFile[]>();
  for (const file of files) {
    const name = file.path.slice(0, file.path.indexOf("/", above.length) + 1) || file.key;
    groups.get(name)?.push(file) ?? groups.set(name, [file]);
  }
  return [...groups].flatMap(([key, group]): TreeRow[] => {
    const [file] = group;
    if (file?.key === key) return [{ key, name: file.path.slice(above.length), depth, file }];
    let folder = key;
    for (const part of file?.path.slice(key.length).split("/").slice(0, -1) ?? []) {
      if (!group.every(({ path }) => path.startsWith(`${folder}${part}/`))) break;
      folder += `${part}/`;
    }
    const inside = closed.has(folder) ? [] : treeRows(group, closed, folder, depth + 1);
    return [{ key: folder, name: folder.slice(above.length, -1), depth }, ...inside];
  });
}
