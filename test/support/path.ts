import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export const pathFolders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);

export function findOnPath(name: string): string[] {
  return pathFolders.map((folder) => join(folder, name)).filter((path) => existsSync(path));
}
