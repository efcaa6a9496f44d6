import { rmSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { Failure } from "#shared/node/failure.ts";
import { folders, isUnreadable, readStored, storedIn, unreadable, writeStored } from "./files.ts";

const entrySchema = z.object({
  root: z.string(),
  tracker: z.enum(["td", "td-lite"]),
  /** Only when the user chose one. */
  name: z.string().optional(),
  added: z.number(),
});
export type ProjectEntry = z.infer<typeof entrySchema>;

export interface ProjectList {
  load(): ProjectEntry[];
  find(id: string): ProjectEntry | undefined;
  save(id: string, entry: ProjectEntry): void;
  forget(id: string): void;
}

/** One file for each project, so that two dashboards saving at once cannot lose each other's changes. */
export function storedProjectList(warn: (message: string) => void): ProjectList {
  const folder = join(folders.config, "projects");
  const pathOf = (id: string) => join(folder, `${id}.json`);
  return {
    load() {
      const entries = storedIn(folder).flatMap((path) => {
        const entry = readStored(path, entrySchema);
        if (!entry) warn(unreadable(path));
        return entry ?? [];
      });
      return entries.sort((a, b) => a.added - b.added);
    },
    find: (id) => readStored(pathOf(id), entrySchema),
    save(id, entry) {
      if (isUnreadable(pathOf(id), entrySchema)) throw new Failure("invalid", unreadable(pathOf(id)));
      writeStored(pathOf(id), entry);
    },
    forget(id) {
      if (!isUnreadable(pathOf(id), entrySchema)) rmSync(pathOf(id), { force: true });
    },
  };
}
