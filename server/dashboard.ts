import { join } from "node:path";
import type { FastifyInstance } from "fastify";
import { Failure } from "#shared/node/failure.ts";
import { FEATURES } from "./features.ts";
import { Access } from "./http/guard.ts";
import type { Project } from "./projects/project.ts";
import { Projects, type ProjectsSetup } from "./projects/projects.ts";
import { folders } from "./state/files.ts";
import { ProjectFiles } from "./state/project-files.ts";
import type { ProjectEntry } from "./state/project-list.ts";
import { Values } from "./state/values.ts";
import type { Binaries } from "./td/binary.ts";
import type { Location } from "./td/locate.ts";

export const DEFAULT_PORT = 7373;

/** What to show at the start: the user's own projects, or the demo's. */
export interface Workspace extends Pick<ProjectsSetup, "list" | "samples"> {
  remembered: ProjectEntry[];
  locations: Location[];
}

async function bind(app: FastifyInstance, port: number | undefined): Promise<number> {
  try {
    return Number(new URL(await app.listen({ host: "127.0.0.1", port: port ?? DEFAULT_PORT })).port || 80);
  } catch (error) {
    const code = error instanceof Error && "code" in error && error.code;
    if (code !== "EADDRINUSE" && code !== "EACCES") throw error;
    const cause = code === "EACCES" ? "is not open to this user" : "is taken by another program";
    if (port !== undefined) throw new Failure("invalid", `Port ${port} ${cause}. Choose another with --port.`);
    console.error(`Port ${DEFAULT_PORT} ${cause}, so this run has another.`);
    return bind(app, 0);
  }
}

/** Opens the projects at once, so that their trackers start while the web server loads. */
export class Dashboard {
  readonly projects: Projects;
  readonly access: Access;
  private readonly values: Values;

  constructor({ list, samples, remembered, locations }: Workspace, binaries: Binaries, secret: string) {
    this.access = new Access(secret);
    // What is stored about a sample goes with the demo's folder.
    const stateOf = ({ root }: Location) => (samples.has(root) ? join(root, "../.state") : folders.data);
    const features = FEATURES.map(
      (follow) => (project: Project) => follow(project, new ProjectFiles(project, stateOf(project.location))),
    );
    this.projects = new Projects({ list, samples, binaries, secret, features });
    const ownIds = () => this.projects.all().flatMap(({ id, location }) => (samples.has(location.root) ? [] : id));
    // The demo stores only what concerns a real project that was added to it.
    this.values = new Values((name) => !this.projects.showsDemo || ownIds().some((id) => name.includes(id)));
    for (const entry of remembered) this.projects.restore(entry);
    for (const location of locations) this.projects.add(location);
  }

  /** Returns the port. */
  async listen(port: number | undefined): Promise<number> {
    const [{ createApp }, { HANDLERS }] = await Promise.all([import("./http/app.ts"), import("./routes.ts")]);
    const { projects, access, values } = this;
    return bind(await createApp(HANDLERS, { projects, access, values }), port);
  }
}
