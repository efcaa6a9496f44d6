import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { replaceFile } from "#shared/node/replace-file.ts";
import { healthSchema, portFileSchema } from "#shared/td.ts";

export const portFilePath = (folder: string) => join(folder, "serve-port");

/** `folder` tells the file from its copy in a copied project, which names the original's server. */
const ownSchema = portFileSchema.extend({ folder: z.string().optional() });

function readPortFile(folder: string) {
  try {
    const server = ownSchema.parse(JSON.parse(readFileSync(portFilePath(folder), "utf8")));
    return (server.folder ?? folder) === folder ? server : undefined;
  } catch {
    // A missing or garbled file names no server.
    return undefined;
  }
}

export function writePortFile(folder: string, port: number): void {
  const instance_id = `srv_${crypto.randomUUID().slice(0, 6)}`;
  const content = { port, pid: process.pid, started_at: new Date().toISOString(), instance_id, folder };
  replaceFile(portFilePath(folder), JSON.stringify(content, null, 2));
}

/** Leaves a successor's file alone. */
export function removePortFile(folder: string): void {
  if (readPortFile(folder)?.pid === process.pid) rmSync(portFilePath(folder));
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

async function sessionAt(host: string, port: number): Promise<string> {
  const response = await fetch(`http://${host}:${port}/health`, { signal: AbortSignal.timeout(2_000) });
  return z.object({ data: healthSchema }).parse(await response.json()).data.session_id;
}

/** The project's running server. Pids and ports are reused, so it must also answer with the project's web session. */
export async function findServer(folder: string, webSession: string | undefined) {
  const server = readPortFile(folder);
  if (!server || !isAlive(server.pid)) return undefined;
  const session = await sessionAt("127.0.0.1", server.port)
    .catch(() => sessionAt("[::1]", server.port))
    .catch(() => null);
  return session === webSession ? server : undefined;
}
