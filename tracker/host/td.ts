import { spawnSync } from "node:child_process";
import { delimiter, dirname, join, resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { childEnvironment } from "#shared/node/environment.ts";
import { isFile } from "./files.ts";

function isRealTd(path: string): boolean {
  const options = { env: childEnvironment(process.env), input: "", encoding: "utf8" } as const;
  const { status, stdout } = spawnSync(path, ["--version"], options);
  return status === 0 && stdout.startsWith("td version");
}

/** The named td, or else the first on PATH that is not td-lite under td's name. */
export function findTd(named?: string): string | undefined {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "td"));
  return (named ? [named] : onPath).map((path) => resolve(path)).find((path) => isFile(path) && isRealTd(path));
}

/** Runs td on the project in `folder`, which no setting and no enclosing repository can redirect. */
export function tdIn(td: string, folder: string) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("TD_"));
  const env = { ...childEnvironment(Object.fromEntries(inherited)), GIT_CEILING_DIRECTORIES: dirname(folder) };
  const options = { cwd: folder, env, input: "", encoding: "utf8", maxBuffer: Infinity } as const;
  return (...args: string[]): string => {
    const { status, stdout, stderr } = spawnSync(td, args, options);
    if (status === 0) return stdout;
    const [cause] = stripVTControlCharacters(stderr + stdout).split("\n");
    throw new Error(`nothing was moved: td ${args.join(" ")} failed: ${cause}`);
  };
}
