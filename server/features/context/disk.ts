import { type Dirent, existsSync, readdirSync, readlinkSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { MAX_FOLDER_NAME } from "./limits.ts";
import { isInside, type Places } from "./places.ts";

const MAX_SYMLINKS = 8;

/** Who named a path. A repository's files may be a stranger's, so they reach nothing of the user's. */
export type Origin = "project" | "user";

export type Located =
  | { state: "file" | "folder"; real: string }
  /** `parent` is the deepest folder on the way that does exist. */
  | { state: "missing"; parent: string }
  | { state: "outside" };

export function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

export const foldCase = (name: string) => name.normalize("NFC").toLowerCase();

/** Notes what is read, so as to tell later whether it has changed. */
export interface DiskRecorder {
  list(folder: string): Dirent[];
  dependsOnName(name: string): void;
}

/** One scan's view of the allowed places. Nothing beyond them is touched, not even to see whether it exists. */
export class Disk {
  readonly memory: string;
  private readonly listings = new Map<string, Dirent[]>();
  private readonly indexes = new Map<string, Map<string, Dirent>>();

  constructor(
    readonly places: Places,
    private readonly snapshot?: DiskRecorder,
  ) {
    this.memory = join(places.config, "projects", this.projectFolderName(), "memory");
  }

  list(folder: string): Dirent[] {
    let entries = this.listings.get(folder);
    if (!entries) {
      entries = this.snapshot?.list(folder) ?? entriesOf(folder);
      this.listings.set(folder, entries);
    }
    return entries;
  }

  /** Follows a path one name at a time, in any letter case, and through symlinks only while they stay inside. */
  locate(path: string, origin: Origin, symlinks = 0): Located {
    let real = this.placeOf(path, origin);
    if (!real || symlinks > MAX_SYMLINKS) return { state: "outside" };
    const names = relative(real, path).split(sep).filter(Boolean);
    for (const name of names) this.snapshot?.dependsOnName(name);
    for (const [depth, name] of names.entries()) {
      const entry = this.entry(real, name);
      if (!entry) return { state: "missing", parent: real };
      const rest = names.slice(depth + 1);
      if (entry.isSymbolicLink()) return this.follow(real, entry.name, rest, origin, symlinks);
      if (!entry.isDirectory() && rest.length > 0) return { state: "missing", parent: real };
      real = join(real, entry.name);
      if (!entry.isDirectory()) return { state: "file", real };
    }
    return { state: "folder", real };
  }

  /** The entry of that name, or else one that differs only in letter case. */
  entry(folder: string, name: string): Dirent | undefined {
    let index = this.indexes.get(folder);
    if (!index) {
      const entries = this.list(folder);
      index = new Map(entries.map((entry) => [foldCase(entry.name), entry]));
      for (const entry of entries) index.set(entry.name, entry);
      this.indexes.set(folder, index);
    }
    this.snapshot?.dependsOnName(name);
    return index.get(name) ?? index.get(foldCase(name));
  }

  private follow(folder: string, link: string, rest: string[], origin: Origin, symlinks: number): Located {
    try {
      return this.locate(resolve(folder, readlinkSync(join(folder, link)), ...rest), origin, symlinks + 1);
    } catch {
      return { state: "missing", parent: folder };
    }
  }

  private placeOf(path: string, origin: Origin): string | undefined {
    const { root, config } = this.places;
    if (isInside(root, path)) return root;
    const ofAnotherProject = isInside(join(config, "projects"), path) && !isInside(this.memory, path);
    return origin === "user" && isInside(config, path) && !ofAnotherProject ? config : undefined;
  }

  private projectFolderName(): string {
    const { config, folderNames } = this.places;
    if (!existsSync(config)) {
      this.snapshot?.dependsOnName(basename(config));
      this.snapshot?.list(dirname(config));
    }
    const existing = this.entry(config, "projects")?.isDirectory() ? this.list(join(config, "projects")) : [];
    const matches = folderNames.flatMap((name) =>
      existing.filter((entry) => (name.length < MAX_FOLDER_NAME ? entry.name === name : entry.name.startsWith(name))),
    );
    return matches[0]?.name ?? folderNames[0] ?? "";
  }
}
