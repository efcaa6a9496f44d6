import { existsSync } from "node:fs";
import { BASE_DIR } from "#shared/markers.ts";
import { messageOf } from "#shared/node/failure.ts";
import { webCaller } from "#tracker/host/caller.ts";
import { findServer, portFilePath, removePortFile, writePortFile } from "#tracker/host/port-file.ts";
import { PROGRAM } from "#tracker/host/program.ts";
import { Refusal } from "#tracker/operations/failure.ts";
import { changeToken } from "#tracker/operations/monitor.ts";
import { Project } from "#tracker/operations/project.ts";
import { isUnsettled } from "#tracker/operations/spare.ts";
import { buildApp } from "./app.ts";
import { Events } from "./events.ts";
import { type Access, isLoopback } from "./guard.ts";

interface ServeOptions extends Access {
  addr?: string;
  port?: number;
  /** Milliseconds between looks at the change token. */
  interval?: number;
}

/** While it waits for a lock the server answers nobody, so it gives up sooner than the CLI. */
const PATIENCE = 5_000;

export async function serve(workDir: string, options: ServeOptions): Promise<void> {
  const { addr = "127.0.0.1", port = 0, interval = 2_000, token = process.env.TD_LITE_TOKEN, cors } = options;
  if (!isLoopback(addr))
    throw new Refusal("invalid", `td-lite listens on loopback only, not on ${addr}`, "serve --addr 127.0.0.1");
  const warn = (message: string) => process.stderr.write(`Warning: ${message}\n`);
  const project = Project.open(workDir, webCaller, PATIENCE, warn);
  const session = project.visit((view) => view.session.id);
  const events = new Events(() => project.read(changeToken));
  const app = buildApp(project, events, { token, cors });
  await app.ready();

  const announce = (url: string) => writePortFile(project.folder, Number(new URL(url).port) || port);
  // Under the lock, so that of two servers starting together one sees the other.
  const address = await project.withoutWriters(async () => {
    const running = await findServer(project.folder, session);
    if (running)
      throw new Refusal("conflict", `${PROGRAM} serve already running on port ${running.port} (pid ${running.pid})`);
    const url = await app.listen({ host: addr === "localhost" ? "127.0.0.1" : addr.replace(/[[\]]/g, ""), port });
    try {
      announce(url);
    } catch (error) {
      await app.close();
      throw error;
    }
    return url;
  });

  const stop = () => {
    removePortFile(project.folder);
    process.exit(0);
  };
  process.on("SIGINT", stop).on("SIGTERM", stop);
  setInterval(() => {
    try {
      if (!project.ensureInPlace()) stop();
      // `git clean` takes the port file too.
      if (!existsSync(portFilePath(project.folder)) && !isUnsettled(project.folder)) announce(address);
    } catch (error) {
      warn(messageOf(error));
    }
    events.check();
  }, interval);

  process.stderr.write(`${PROGRAM} serve listening on ${address}
  ${BASE_DIR}   ${project.root}
  session:    ${session} (web)
  port file:  ${portFilePath(project.folder)}
`);
}
