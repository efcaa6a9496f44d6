import { existsSync, fstatSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";

/** Text without a byte order mark. */
export const readText = (file: string) => new TextDecoder().decode(readFileSync(file));

/** What two names of one file have in common. Undefined if there is no such file. */
export function identityOf(file: string | number): string | undefined {
  const options = { bigint: true, throwIfNoEntry: false } as const;
  const stats = typeof file === "number" ? fstatSync(file, options) : statSync(file, options);
  return stats && `${stats.dev}:${stats.ino}`;
}

export const isFile = (path: string) => existsSync(path) && statSync(path).isFile();

/** Few commands need the crypto module, which is slow to load. */
export const sha256 = (content: string | Buffer) => process.getBuiltinModule("crypto").hash("sha256", content);

export const hashFile = (path: string) => (isFile(path) ? sha256(readFileSync(path)) : undefined);

/** With forward slashes, as td stores it. */
export const relativePath = (root: string, path: string) =>
  relative(root, realpathSync.native(path)).replaceAll(sep, "/");

function namesIn(folder: string): string[] {
  return existsSync(folder) && statSync(folder).isDirectory() ? readdirSync(folder).sort() : [];
}

function glob(pattern: string): string[] {
  const [first = "", ...segments] = resolve(pattern).split(sep);
  return segments.reduce(
    (folders, segment) => {
      if (!/[*?[]/.test(segment)) return folders.map((folder) => join(folder, segment)).filter(existsSync);
      const source = segment
        .replace(/[.+^${}()|\\]/g, "\\$&")
        .replace(/\*+/g, ".*")
        .replaceAll("?", ".");
      const matcher = new RegExp(`^${source}$`);
      return folders.flatMap((folder) =>
        namesIn(folder)
          .filter((name) => matcher.test(name))
          .map((name) => join(folder, name)),
      );
    },
    [first + sep],
  );
}

function filesUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (!entry.isDirectory()) return isFile(path) ? [path] : [];
    return entry.name !== ".git" && entry.name !== ".td-lite" ? filesUnder(path) : [];
  });
}

/** The files that a path, a folder or a pattern with `*`, `?` and `[]` names. */
export function expandPath(pattern: string): string[] {
  const paths = existsSync(pattern) ? [resolve(pattern)] : glob(pattern);
  return paths.flatMap((path) => (statSync(path).isDirectory() ? filesUnder(path) : [path]));
}
