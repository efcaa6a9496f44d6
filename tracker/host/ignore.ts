import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { replaceFile } from "#shared/node/replace-file.ts";

/** Keeps a folder out of git under any name and on any branch. */
export function ignoreInGit(folder: string): void {
  replaceFile(join(folder, ".gitignore"), "*\n");
}

/** As td does, for the sake of tools that read only the project's own ignore file. */
export function listInGitignore(root: string, name: string): void {
  const path = join(root, ".gitignore");
  // As bytes, so that a file in another encoding stays as it is.
  const bytes = existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
  const text = new TextDecoder().decode(bytes);
  if (text.split(/\r?\n/).includes(`${name}/`)) return;
  replaceFile(path, Buffer.concat([bytes, Buffer.from(`${/[^\n]$/.test(text) ? "\n" : ""}${name}/\n`)]));
}
