import { fileURLToPath } from "node:url";
import { type Dashboard, type DashboardOptions, TD_TOWER } from "./dashboard.ts";

const PRELOAD = fileURLToPath(new URL("like-macos.cjs", import.meta.url));

/** Runs td-tower as on macOS. `deafFor` is how long notices are lost after a watcher is opened or closed. */
export function likeMacOS({ deafFor = 0 } = {}): DashboardOptions {
  return { command: TD_TOWER.toSpliced(1, 0, "--require", PRELOAD), env: { DEAF_MS: String(deafFor) } };
}

/** How often it has opened or closed a watcher. */
export const streamRestarts = (dashboard: Dashboard) => dashboard.output().split("stream restarted").length - 1;
