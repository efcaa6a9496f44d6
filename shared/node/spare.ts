import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import envPaths from "env-paths";
import { TRACKER_FOLDERS } from "#shared/vocabulary.ts";
import { folderIdentity } from "./paths.ts";

/** Where td-lite keeps a second name for a project's files, out of the reach of `git clean`. */

/** Of a spare's name and contents. */
const VERSION = "v1";

/** From the path itself upwards. */
const ancestry = (path: string): string[] => (dirname(path) === path ? [path] : [path, ...ancestry(dirname(path))]);

const deviceOf = (path: string) => statSync(ancestry(path).find(existsSync) ?? path).dev;

/** Undefined outside git, where nothing cleans. */
export function spareFolder(root: string): string | undefined {
  if (!existsSync(root)) return undefined;
  const repositories = ancestry(realpathSync(root)).filter((folder) => existsSync(join(folder, ".git")));
  const [nearest] = repositories;
  if (!nearest) return undefined;
  // A hard link cannot leave its file system.
  const device = deviceOf(root);
  const { data } = envPaths("td-lite", { suffix: "" });
  const outermost = repositories.findLast((folder) => deviceOf(folder) === device) ?? nearest;
  const base = deviceOf(data) === device ? join(data, "spares") : join(dirname(outermost), ".td-lite-spares");
  return join(base, VERSION, `${folderIdentity(root)}-${folderIdentity(join(nearest, ".git"))}`);
}

/** The database that td-lite would put back if the project's own were gone. None once td has taken its place. */
export function spareDatabase(root: string): string | undefined {
  const has = (name: string) => existsSync(join(root, name));
  const folder = has(TRACKER_FOLDERS.td) && !has(TRACKER_FOLDERS["td-lite"]) ? undefined : spareFolder(root);
  const path = folder && join(folder, "issues.db");
  return path && existsSync(path) ? path : undefined;
}
