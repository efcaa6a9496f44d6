import { mkdtempSync } from "node:fs";
import { lstat, readdir, rm } from "node:fs/promises";
import { hostname, tmpdir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import { tokenOf } from "#server/projects/projects.ts";
import { readStored, writeStored } from "#server/state/files.ts";
import { trackersIn } from "#server/td/locate.ts";
import { endOrphan } from "#server/td/serve.ts";
import { realPath } from "#shared/node/paths.ts";
import { isRunning } from "#shared/node/process.ts";
import { SAMPLES } from "./samples/index.ts";

const PREFIX = "td-tower-demo-";
const OWNER = "owner.json";

/** With its path in it, a copy that someone keeps is no longer the demo's. A pid means nothing on another host. */
const ownerSchema = z.object({ folder: z.string(), host: z.string(), pid: z.int().positive() });

/** A new scratch folder, marked as this process's. */
export function makeFolder(): string {
  const folder = realPath(mkdtempSync(join(tmpdir(), PREFIX)));
  writeStored(join(folder, OWNER), { folder, host: hostname(), pid: process.pid }, { flush: false });
  return folder;
}

export const removeFolder = (folder: string) => rm(folder, { recursive: true, force: true, maxRetries: 3 });

async function isAbandoned(folder: string): Promise<boolean> {
  const stats = await lstat(folder).catch(() => undefined);
  if (!stats?.isDirectory() || stats.uid !== process.getuid?.()) return false;
  const owner = readStored(join(folder, OWNER), ownerSchema);
  return owner?.folder === folder && owner.host === hostname() && !isRunning(owner.pid);
}

/** Ends the servers, and removes the folders, of this user's demos that were killed. */
export async function clearAbandoned(secret: string): Promise<void> {
  const parent = realPath(tmpdir());
  for (const name of await readdir(parent)) {
    const folder = join(parent, name);
    if (!name.startsWith(PREFIX) || !(await isAbandoned(folder))) continue;
    const locations = SAMPLES.flatMap((sample) => trackersIn(join(folder, sample.name)));
    await Promise.all(locations.map((location) => endOrphan(location, tokenOf(location, secret))));
    await removeFolder(folder);
  }
}
