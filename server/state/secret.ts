import { randomBytes } from "node:crypto";
import { existsSync, linkSync, rmSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { messageOf } from "#shared/node/failure.ts";
import { folders, readStored, unreadable, writeStored } from "./files.ts";

const secretSchema = z.object({ secret: z.string().regex(/^[\w-]{32,}$/) });

/** Linking fails where the file exists, so two first starts agree on one secret. */
function create(path: string, secret: string): void {
  const draft = `${path}.${process.pid}`;
  writeStored(draft, { secret });
  try {
    linkSync(draft, path);
  } catch {
    if (!existsSync(path)) writeStored(path, { secret });
  }
  rmSync(draft);
}

/** The per-user secret that the link carries. If it cannot be kept, this run gets one of its own. */
export function loadSecret(warn: (message: string) => void): string {
  const path = join(folders.config, "secret.json");
  const fresh = randomBytes(24).toString("base64url");
  try {
    if (!existsSync(path)) create(path, fresh);
    const stored = readStored(path, secretSchema);
    if (stored) return stored.secret;
    warn(`${unreadable(path)} Until then each run has a new link.`);
  } catch (error) {
    warn(`The link's secret could not be saved, so it lasts for this run only: ${messageOf(error)}`);
  }
  return fresh;
}
