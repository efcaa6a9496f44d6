import { readFileSync } from "node:fs";
import { join } from "node:path";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { storedIn } from "#server/state/files.ts";
import { startDashboard } from "./dashboard.ts";
import type { ScratchProject } from "./project.ts";
import type { Sandbox } from "./sandbox.ts";

const STATE = process.platform === "darwin" ? "Library/Application Support" : ".local/share";
export const valuesFolder = (sandbox: Sandbox) => join(sandbox.home, STATE, "td-tower/values");
export const valueFiles = (sandbox: Sandbox) => storedIn(valuesFolder(sandbox));

/** The user's values as the state folder holds them, by name. */
export function valuesOnDisk(sandbox: Sandbox): Record<string, string> {
  const files = valueFiles(sandbox).flatMap((path) => {
    try {
      return JSON.parse(readFileSync(path, "utf8"));
    } catch {
      // Deleted since the folder was listed.
      return [];
    }
  });
  return Object.fromEntries(files.map(({ name, value }) => [name, value]));
}

/** Without a port of its own, a second start would hand its project to the first. */
export const startAnother = async ({ sandbox, root }: ScratchProject) =>
  startDashboard(sandbox, [root], { port: await findFreePort("127.0.0.1") });
