import { readdirSync, readFileSync, readlinkSync, realpathSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import type { z } from "zod";
import { isRunning } from "#shared/node/process.ts";
import { portFileSchema } from "#shared/td.ts";
import { databasePath, type Location, trackerFolder } from "./locate.ts";

export type Address = z.infer<typeof portFileSchema>;

const pathOf = (location: Location) => join(trackerFolder(location), "serve-port");

/** Undefined when the file is absent or garbled; the next server replaces it. */
export function readPortFile(location: Location): Address | undefined {
  try {
    return portFileSchema.parse(JSON.parse(readFileSync(pathOf(location), "utf8")));
  } catch {
    return undefined;
  }
}

/** No route says which project a server has. Linux does; elsewhere this is empty. */
function databasesOpenIn(pid: number): string[] {
  const folder = `/proc/${pid}/fd`;
  const orNone = (read: () => string[]) => {
    try {
      return read();
    } catch {
      return [];
    }
  };
  return orNone(() => readdirSync(folder))
    .flatMap((descriptor) => orNone(() => [readlinkSync(join(folder, descriptor))]))
    .filter((path) => basename(path) === "issues.db");
}

/** The project's running server, if it has one. */
export function runningServer(location: Location): Address | undefined {
  const address = readPortFile(location);
  if (!address || !isRunning(address.pid)) return undefined;
  const open = databasesOpenIn(address.pid);
  if (open.length === 0 || open.includes(realpathSync(databasePath(location)))) return address;
  // The file came along when the project was copied. It names the original's server, and stops td from starting another.
  rmSync(pathOf(location));
  return undefined;
}
