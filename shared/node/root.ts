import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { TRACKER_FOLDERS } from "#shared/vocabulary.ts";
import { childEnvironment } from "./environment.ts";
import { realPath } from "./paths.ts";
import { spareDatabase } from "./spare.ts";

function readIfPresent(path: string): string {
  return existsSync(path) ? readFileSync(path, "utf8").trim() : "";
}

/** By folder, the project that td uses there. */
export function readAssociations(): Record<string, unknown> {
  try {
    return Object(JSON.parse(readIfPresent(join(homedir(), ".config/td/associations.json")) || "{}"));
  } catch {
    // td ignores a damaged file too.
    return {};
  }
}

function associatedRoot(folder: string): string | undefined {
  const targets = readAssociations();
  // td keeps a folder as the shell spelled it: /tmp/x, where macOS tells us /private/tmp/x.
  const target = targets[folder] ?? Object.entries(targets).find(([key]) => realPath(key) === realPath(folder))?.[1];
  return typeof target === "string" ? target : undefined;
}

export function markedRoot(folder: string, trackerFolders: readonly string[]): string | undefined {
  const redirect = readIfPresent(join(folder, ".td-root"));
  if (redirect) return resolve(folder, redirect);
  const marks = (name: string) =>
    existsSync(join(folder, name)) || (name === TRACKER_FOLDERS["td-lite"] && spareDatabase(folder));
  return trackerFolders.some(marks) ? folder : associatedRoot(folder);
}

/** The checkout's top level, then the main worktree. Empty outside git. */
export function gitRoots(cwd: string): string[] {
  try {
    const args = ["rev-parse", "--show-toplevel", "--git-common-dir"];
    const env = childEnvironment(process.env);
    const output = execFileSync("git", args, { cwd, env, encoding: "utf8", stdio: ["ignore", "pipe", "ignore"] });
    const [topLevel = "", commonDir = ""] = output.split("\n");
    return [topLevel, dirname(resolve(cwd, commonDir))];
  } catch {
    return [];
  }
}

/**
 * The project root for a working folder, found as td finds it, or undefined when nothing marks one.
 * A redirect is followed even if no tracker lives at its target. Outside git, parents are not searched.
 */
export function findRoot(start: string, trackerFolders: readonly string[]): string | undefined {
  const folder = resolve(start);
  const root =
    markedRoot(folder, trackerFolders) ??
    gitRoots(folder)
      .map((candidate) => markedRoot(candidate, trackerFolders))
      .find(Boolean);
  return root && realPath(root);
}
