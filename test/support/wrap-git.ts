import { readlink, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { shellWord } from "#shared/shell.ts";
import type { Sandbox } from "./sandbox.ts";

/** Puts lines of shell before every run of git in the sandbox. */
export async function wrapGit(sandbox: Sandbox, lines: string): Promise<void> {
  const path = join(sandbox.path, "bin/git");
  const real = await readlink(path);
  await rm(path);
  await writeFile(path, `#!/bin/sh\n${lines}\nexec ${shellWord(real)} "$@"\n`, { mode: 0o755 });
}
