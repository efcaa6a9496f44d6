import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import envPaths from "env-paths";
import { z } from "zod";
import { replaceFile } from "#shared/node/replace-file.ts";

const FORMAT_VERSION = 1;
const versionSchema = z.object({ version: z.literal(FORMAT_VERSION) });

export const folders = envPaths("td-tower", { suffix: "" });

/** Undefined for a file that is absent, damaged or from a later release. */
export function readStored<Schema extends z.ZodType>(path: string, schema: Schema): z.output<Schema> | undefined {
  try {
    const content: unknown = JSON.parse(readFileSync(path, "utf8").trim());
    versionSchema.parse(content);
    return schema.parse(content);
  } catch {
    return undefined;
  }
}

export const isUnreadable = (path: string, schema: z.ZodType) => existsSync(path) && !readStored(path, schema);

export function writeStored(path: string, content: object, { flush = true } = {}): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  replaceFile(path, `${JSON.stringify({ version: FORMAT_VERSION, ...content }, null, 2)}\n`, { mode: 0o600, flush });
}

export function storedIn(folder: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => name.endsWith(".json")).map((name) => join(folder, name));
}

export function unreadable(path: string): string {
  return `${path} is damaged or from a newer td-tower. It is left as it is: mend or delete it.`;
}
