import { createHash, createHmac } from "node:crypto";
import { EventEmitter } from "node:events";
import { existsSync } from "node:fs";
import { basename } from "node:path";
import { otherInstances } from "#server/state/instances.ts";
import type { ProjectEntry, ProjectList } from "#server/state/project-list.ts";
import type { Binaries } from "#server/td/binary.ts";
import { databasePath, type Location } from "#server/td/locate.ts";
import { Failure, messageOf } from "#shared/node/failure.ts";
import { realPath } from "#shared/node/paths.ts";
import type { ProjectInfo, ServerEvent } from "#shared/protocol.ts";
import { Project } from "./project.ts";

const BOTH_TRACKERS =
  "This folder has both td and td-lite, which share nothing. To keep only td, run `td-lite export --all -o FILE`, then " +
  "`td import FILE`, and move .td-lite away. The import skips ids that td already has; its --force erases their logs.";

export interface ProjectsSetup {
  list: ProjectList;
  binaries: Binaries;
  /** The roots of the demo's projects, which are never remembered, each with the environment that it runs in. */
  samples: Map<string, NodeJS.ProcessEnv>;
  secret: string;
  /** Each is called with every project before its first read. */
  features: Array<(project: Project) => unknown>;
}

function idOf({ root, tracker }: Location): string {
  const slug =
    basename(root)
      .normalize("NFKD")
      .toLowerCase()
      .replace(/\p{M}/gu, "")
      .match(/[a-z0-9]+/g) ?? [];
  const digest = createHash("sha256").update(`${tracker} ${root}`).digest("hex");
  return [...slug.slice(0, 4).map((word) => word.slice(0, 20)), digest.slice(0, 8)].join("-");
}

/** The token of a project's `td serve`. It shows in the process list, so it must not give the secret away. */
export const tokenOf = (location: Location, secret: string) =>
  createHmac("sha256", secret).update(idOf(location)).digest("hex");

/** The projects on show. */
export class Projects extends EventEmitter<{ publish: [ServerEvent]; opened: [Project]; added: [] }> {
  private readonly open = new Map<string, { project: Project; entry: ProjectEntry }>();
  private readonly closing = new Set<Promise<void>>();

  constructor(private readonly setup: ProjectsSetup) {
    super();
  }

  all(): Project[] {
    return Array.from(this.open.values(), ({ project }) => project);
  }

  infos(): ProjectInfo[] {
    return this.all().map((project) => project.info);
  }

  get showsDemo(): boolean {
    return this.all().some(({ location }) => this.setup.samples.has(location.root));
  }

  get(id: string): Project {
    return this.find(id).project;
  }

  /** Shows a project from an earlier run. */
  restore(entry: ProjectEntry): Project {
    const { root, tracker } = entry;
    const shown = this.at(entry);
    if (shown) return shown;
    const id = idOf(entry);
    const { binaries, secret, features } = this.setup;
    const environment = this.setup.samples.get(root) ?? process.env;
    const ownership = {
      token: tokenOf(entry, secret),
      isShared: () => otherInstances().length > 0,
      neighbours: () => this.all().map(({ location }) => location),
    };
    const project = new Project(id, basename(root), { root, tracker }, { binaries, environment, ownership });
    this.open.set(id, { project, entry });
    this.relabel();
    project.on("info", () => this.announce()).on("publish", (event) => this.emit("publish", event));
    if (tracker === "td-lite") project.on("info", () => this.followMove(project, root));
    this.emit("opened", project);
    for (const attach of features) attach(project);
    project.connection.open();
    return project;
  }

  /** Shows a project and remembers it. One that is already on show is left as it is. */
  add(location: Location): Project {
    const shown = this.at(location);
    if (shown) return shown;
    const entry = this.setup.list.find(idOf(location)) ?? {
      ...location,
      added: performance.timeOrigin + performance.now(),
    };
    const project = this.restore(entry);
    try {
      this.remember(project.id, entry);
    } catch (error) {
      project.advise("settings", `This project will not be remembered. ${messageOf(error)}`);
    }
    this.emit("added");
    return project;
  }

  rename(id: string, name: string): void {
    const item = this.find(id);
    this.remember(id, { ...item.entry, name });
    item.entry = { ...item.entry, name };
    this.relabel();
  }

  /** Deletes nothing but our own note of it. */
  async remove(id: string): Promise<void> {
    const project = this.get(id);
    this.setup.list.forget(id);
    this.open.delete(id);
    await this.close(project);
  }

  async stop(): Promise<void> {
    await Promise.all([...this.closing, ...this.all().map((project) => project.stop())]);
  }

  /** A remembered root may be spelled in another letter case, or have become a link. */
  private at({ root, tracker }: Location): Project | undefined {
    const real = realPath(root);
    return this.all().find(({ location }) => location.tracker === tracker && realPath(location.root) === real);
  }

  private remember(id: string, entry: ProjectEntry): void {
    if (!this.setup.samples.has(entry.root)) this.setup.list.save(id, entry);
  }

  private find(id: string) {
    const item = this.open.get(id);
    if (!item) throw new Failure("not_found", "That project is not on this dashboard.");
    return item;
  }

  /** After `td-lite move-to-td`, td's project takes the place and the name of td-lite's. */
  private followMove(project: Project, root: string): void {
    const has = (tracker: Location["tracker"]) => existsSync(databasePath({ root, tracker }));
    const item = this.open.get(project.id);
    if (item?.project !== project || project.info.state === "live" || has("td-lite") || !has("td")) return;
    this.open.delete(project.id);
    const successor = this.add({ root, tracker: "td" });
    const { name } = item.entry;
    this.close(project)
      .then(() => this.setup.list.forget(project.id))
      .then(() => name && this.rename(successor.id, name))
      .catch((error) => successor.advise("settings", `The move to td will not be remembered. ${messageOf(error)}`));
  }

  private async close(project: Project): Promise<void> {
    project.removeAllListeners("publish");
    this.relabel();
    const stopped = project.stop();
    this.closing.add(stopped);
    await stopped;
    this.closing.delete(stopped);
  }

  private relabel(): void {
    const items = [...this.open.values()];
    for (const { project, entry } of items) {
      const twins = items.filter((other) => other.entry.root === entry.root).length > 1;
      const folder = basename(entry.root) || entry.root;
      project.update({ name: entry.name ?? (twins ? `${folder} (${entry.tracker})` : folder) });
      project.advise("twins", twins && entry.tracker === "td-lite" ? BOTH_TRACKERS : undefined);
    }
    this.announce();
  }

  private announce(): void {
    this.emit("publish", { type: "projects", demo: this.showsDemo, projects: this.infos() });
  }
}
