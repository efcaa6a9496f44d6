import { join } from "node:path";
import type { z } from "zod";
import { messageOf } from "#shared/node/failure.ts";
import { folders, isUnreadable, readStored, unreadable, writeStored } from "./files.ts";

export interface StateFile<Content> {
  /** Undefined if the file is absent, damaged or from a later release. */
  read(): Content | undefined;
  /** Never throws, and never replaces a file that cannot be read: the project's banner says what went wrong. */
  write(content: Content): void;
}

interface Owner {
  id: string;
  advise(about: string, message: string | undefined): void;
}

/** A project's files in the state folder. One of the demo's projects has none: its writes go nowhere. */
export class ProjectFiles {
  constructor(
    private readonly project: Owner,
    private readonly isSample: boolean,
  ) {}

  open<Content extends object>(name: string, schema: z.ZodType<Content>): StateFile<Content> {
    if (this.isSample) return { read: () => undefined, write() {} };
    const path = join(folders.data, "projects", this.project.id, `${name}.json`);
    const report = (problem?: string) => this.project.advise(path, problem);
    return {
      read() {
        report(isUnreadable(path, schema) ? unreadable(path) : undefined);
        return readStored(path, schema);
      },
      write(content) {
        if (isUnreadable(path, schema)) return report(unreadable(path));
        try {
          writeStored(path, content);
          report();
        } catch (error) {
          report(`td-tower ${messageOf(error)}`);
        }
      },
    };
  }
}
