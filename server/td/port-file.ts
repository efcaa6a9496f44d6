import { readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { isRunning } from "#shared/node/process.ts";
import { portFileSchema } from "#shared/td.ts";
import { type Location, trackerFolder } from "./locate.ts";

/** td may spend two seconds on its predecessor between noting the time and writing the file. */
const WRITING = 3000;

const addressSchema = portFileSchema.extend({ started_at: z.string().optional() });
export type Address = z.infer<typeof addressSchema>;

const pathOf = (location: Location) => join(trackerFolder(location), "serve-port");

/** Undefined when the file is absent or garbled; the next server replaces it. */
export function readPortFile(location: Location): Address | undefined {
  try {
    return addressSchema.parse(JSON.parse(readFileSync(pathOf(location), "utf8")));
  } catch {
    return undefined;
  }
}

const names = (location: Location, address: Address) => isDeepStrictEqual(readPortFile(location), address);

/** The running server that the port file names. In a copied project, that is the original's. */
export function runningServer(location: Location): Address | undefined {
  const address = readPortFile(location);
  return address && isRunning(address.pid) ? address : undefined;
}

/** Whether the file got here after its server had written it, at its start or in one of these other projects. */
export function isCopied(location: Location, address: Address, others: Location[]): boolean {
  // The one time of a file that no copy can keep.
  const arrival = (place: Location) => statSync(pathOf(place)).ctimeMs;
  const twins = others.filter((other) => names(other, address));
  const written = [Date.parse(address.started_at ?? "") + WRITING, ...twins.map(arrival)];
  return written.some((time) => time < arrival(location));
}

/** td starts no server while the file names a healthy one, even another folder's. */
export function discardPortFile(location: Location, address: Address): void {
  if (names(location, address)) rmSync(pathOf(location), { force: true });
}
