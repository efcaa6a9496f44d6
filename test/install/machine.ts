import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { cp, mkdir, symlink } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { findOnPath } from "#test/support/path.ts";
import type { Sandbox } from "#test/support/sandbox.ts";

const CHECKOUT = join(import.meta.dirname, "../..");
/** git's own scripts need the last three. */
const TOOLS = ["git", "sh", "basename", "sed", "uname"];

/** npm keeps the user's registry and cache, but nothing of the `npm run` that started these tests. */
const userEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_(?!config_(registry|cache|userconfig))|NODE_ENV$)/.test(name)),
);

export async function run([file = "", ...args]: string[], cwd: string, env: NodeJS.ProcessEnv = {}): Promise<string> {
  const { stdout, stderr } = await promisify(execFile)(file, args, { cwd, env: { ...userEnv, ...env } });
  return stdout + stderr;
}

/** A repository whose one commit is the checkout as it stands, uncommitted changes included. */
export async function snapshot(sandbox: Sandbox): Promise<string> {
  const repository = join(sandbox.path, "repository");
  const listed = await run(["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"], CHECKOUT);
  for (const file of listed.split("\0").filter((name) => name && existsSync(join(CHECKOUT, name)))) {
    await cp(join(CHECKOUT, file), join(repository, file));
  }
  for (const args of [["init"], ["add", "--all"], ["commit", "--message", "Snapshot"]]) {
    await run(["git", ...args], repository, sandbox.env);
  }
  return repository;
}

export async function pack(sandbox: Sandbox): Promise<string> {
  const output = await run(["npm", "pack", "--silent", "--pack-destination", sandbox.path], CHECKOUT);
  return join(sandbox.path, /^td-tower-.*\.tgz$/m.exec(output)?.[0] ?? "");
}

/** A PATH with this Node and npm, from the npm registry, and git. It has no compiler and no td. */
export async function barePath(sandbox: Sandbox, node: string, npm: string): Promise<string> {
  const folder = join(sandbox.path, `node-${node}`);
  const tools = join(folder, "tools");
  await mkdir(tools, { recursive: true });
  await run(["npm", "install", "--prefix", folder, `node@${node}`, `npm@${npm}`], folder);
  for (const name of TOOLS) await symlink(findOnPath(name)[0] ?? "", join(tools, name));
  return [join(folder, "node_modules/.bin"), tools].join(delimiter);
}
