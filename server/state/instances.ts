import { rmSync } from "node:fs";
import { join } from "node:path";
import type { z } from "zod";
import { isRunning } from "#shared/node/process.ts";
import { portFileSchema } from "#shared/td.ts";
import { folders, readStored, storedIn, writeStored } from "./files.ts";

const FOLDER = join(folders.data, "running");

/** This user's other dashboards. Records left by killed ones are cleared. */
export function otherInstances(): Array<z.infer<typeof portFileSchema>> {
  return storedIn(FOLDER).flatMap((path) => {
    const instance = readStored(path, portFileSchema);
    if (!instance || instance.pid === process.pid) return [];
    if (isRunning(instance.pid)) return instance;
    rmSync(path, { force: true });
    return [];
  });
}

/** Records this dashboard for as long as its process lives. */
export function announceInstance(port: number): void {
  const path = join(FOLDER, `${process.pid}.json`);
  writeStored(path, { port, pid: process.pid }, { flush: false });
  process.once("exit", () => rmSync(path, { force: true }));
}
