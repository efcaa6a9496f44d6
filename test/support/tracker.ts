import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { TRACKER_FOLDERS, type TrackerKind } from "#shared/vocabulary.ts";
import { findOnPath } from "./path.ts";

export interface Tracker {
  kind: TrackerKind;
  folder: string;
  /** The executable and the arguments that come before a command's own. */
  command: [string, ...string[]];
}

export const tdLite: Tracker = {
  kind: "td-lite",
  folder: TRACKER_FOLDERS["td-lite"],
  command: [process.execPath, fileURLToPath(new URL("../../dist/tracker/td-lite.cjs", import.meta.url))],
};

export function findTd(): Tracker | undefined {
  const path = findOnPath("td").find(
    (td) => !execFileSync(td, ["--version"], { encoding: "utf8" }).includes("td-lite"),
  );
  return path ? { kind: "td", folder: TRACKER_FOLDERS.td, command: [path] } : undefined;
}

function trackerUnderTest(): Tracker {
  if (process.env.TRACKER !== "td") return tdLite;
  const td = findTd();
  if (!td) throw new Error("These tests need td on PATH: https://github.com/marcus/td#installation");
  return td;
}

export const tracker = trackerUnderTest();
