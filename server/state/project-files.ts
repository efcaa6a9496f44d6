import { join } from "node:path";
import type { z } from "zod";
import { messageOf } from "#shared/node/failure.ts";
import { isUnreadable, readStored, unreadable, writeStored } from "./files.ts";

export interface StateFile<Content> {
  path: string;
  /** Undefined if the file is absent, damaged or from a later release. */
  read(): Content | undefined;
  /** Never throws, and never replaces a file that cannot be read. What went wrong is returned, and is in the project's banner. */
  write(content: Content): string | undefined;
}

interface Owner {
  id: string;
  advise(about: string, message: string | undefined): void;
}

/** A project's files in a state folder. */
export class ProjectFiles {
  readonly folder: string;

  constructor(
    private readonly project: Owner,
    stateFolder: string,
  ) {
    this.folder = join(stateFolder, "projects", project.id);
  }

  open<Content extends object>(name: string, schema: z.ZodType<Content>): StateFile<Content> {
    const path = join(this.folder, `${name}.json`);
    const report = (problem?: string) => {
      this.project.advise(path, problem);
      return problem;
    };
    return {
      path,
      read() {
        report(isUnreadable(path, schema) ? unreadable(path) : undefined);
        return readStored(path, schema);
      },
      write(content) {
        if (isUnreadable(path, schema)) return report(unreadable(path));
        try {
          writeStored(path, content);
          return report();
        } catch (error) {
          return report(`td-tower ${messageOf(error)}`);
        }
      },
    };
  }
}
