import { createHash } from "node:crypto";
import { sessionsSchema } from "#shared/td.ts";
import type { TdCommands } from "./commands.ts";
import type { Address } from "./port-file.ts";
import type { Transport } from "./transport.ts";
import { databaseIdentity } from "./watch.ts";

/**
 * Whether a server that we did not start has this folder's database. No route says so, and a copy answers every read as
 * its original does. So the CLI names our own session in this folder, and the server must show that name.
 */
export async function servesFolder(commands: TdCommands, { pid, port }: Address, server: Transport): Promise<boolean> {
  const { location } = commands;
  // Not random, so that two dashboards agree on it, and it is stored only once.
  const pairing = JSON.stringify([location.root, databaseIdentity(location), pid, port]);
  const name = `td-tower-${createHash("sha256").update(pairing).digest("hex").slice(0, 12)}`;
  const isShown = async () =>
    (await server.read("/v1/sessions", sessionsSchema)).sessions.some((session) => session.name === name);
  if (await isShown()) return true;
  await commands.text(["session", name]);
  return isShown();
}
