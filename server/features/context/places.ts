import { homedir } from "node:os";
import { join, relative, resolve, sep } from "node:path";
import { realPath } from "#shared/node/paths.ts";
import { gitRoots } from "#shared/node/root.ts";
import { MAX_FOLDER_NAME } from "./limits.ts";

/** Where one project's context may be read from. All paths are real, so that a prefix proves containment. */
export interface Places {
  root: string;
  home: string;
  /** `~/.claude`, or `CLAUDE_CONFIG_DIR`. */
  config: string;
  /** What the project's folder in `config/projects` may be called, likeliest first. */
  folderNames: string[];
}

export const isMarkdown = (path: string) => /\.(md|markdown)$/i.test(path);
export const isInside = (folder: string, path: string) => path === folder || path.startsWith(join(folder, sep));
export const toPosix = (path: string) => path.replaceAll(sep, "/");

/** Claude Code appends a hash to a name that it had to shorten; this is the part before it. */
export const memoryFolderName = (root: string) =>
  root
    .normalize("NFC")
    .replace(/[^a-zA-Z0-9]/g, "-")
    .slice(0, MAX_FOLDER_NAME);

export function placesOf(root: string, env: NodeJS.ProcessEnv): Places {
  const home = realPath(env.HOME || homedir());
  const chosenName = env.CLAUDE_CONFIG_DIR && env.CLAUDE_CODE_PROJECT_DIR_NAME;
  // Every worktree and subfolder of a repository shares the memory of its main worktree.
  const owners = [...gitRoots(root).reverse(), root].map(realPath);
  return {
    root: realPath(root),
    home,
    config: realPath(expandHome(env.CLAUDE_CONFIG_DIR || "~/.claude", home, process.cwd())),
    folderNames: chosenName && /^[\w-]+$/.test(chosenName) ? [chosenName] : owners.map(memoryFolderName),
  };
}

export function expandHome(path: string, home: string, from: string): string {
  return path.startsWith("~/") ? join(home, path.slice(2)) : resolve(from, path);
}

/** A path as the page shows it. */
export function shownPath({ root, home }: Places, path: string): string {
  if (isInside(root, path)) return toPosix(relative(root, path));
  return toPosix(isInside(home, path) ? join("~", relative(home, path)) : path);
}
