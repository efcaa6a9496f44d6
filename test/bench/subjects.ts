import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { type Dashboard, startDashboard } from "#test/support/dashboard.ts";
import type { ScratchProject } from "#test/support/project.ts";
import type { Tracker } from "#test/support/tracker.ts";

export interface Running {
  link: string;
  /** Resolves once it has no more to read. */
  settled(): Promise<void>;
  stop(): Promise<unknown>;
}

/** A dashboard on a tracker. */
export interface Subject {
  name: string;
  tracker: Tracker;
  start(project: ScratchProject): Promise<Running>;
}

/** In its first project's folder, with settings of that project's own, so that it remembers no other. */
export async function startTower(projects: ScratchProject[]): Promise<Dashboard & Running> {
  const [{ sandbox, root: cwd, name }] = projects as [ScratchProject];
  const roots = projects.map(({ root }) => root);
  const dashboard = await startDashboard(sandbox, roots, { cwd, env: { HOME: `${sandbox.home}-${name}` } });
  return Object.assign(dashboard, { settled: async () => (await (await dashboard.connect()).ready()).close() });
}

export const tower = (tracker: Tracker): Subject => ({
  name: `on ${tracker.kind}`,
  tracker,
  start: (project) => startTower([project]),
});

/** Another program, which is ready once it has printed its address. */
async function startPeer(
  { root, sandbox }: ScratchProject,
  [executable = "", ...args]: string[],
  address: RegExp,
  env = {},
): Promise<Running> {
  const child = spawn(executable, args, { cwd: root, env: { ...sandbox.env, ...env } });
  const exited = once(child, "exit");
  const stop = () => {
    child.kill("SIGINT");
    return exited;
  };
  sandbox.onDispose(stop);
  let output = "";
  const link = await new Promise<string>((resolve, reject) => {
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input }).on("line", (line) => {
        output = `${output}\n${line}`.slice(-2000);
        const [, link] = address.exec(line) ?? [];
        if (link) resolve(link);
      });
    }
    exited.then(() => reject(new Error(`${executable} exited:${output}`)), reject);
  });
  return { link, settled: async () => {}, stop };
}

export const peer = (executable: string, tracker: Tracker): Subject => ({
  name: "td-gui",
  tracker,
  start: (project) => startPeer(project, [executable, "--no-open", "--port", "0"], /td-gui is running on (\S+)/),
});

export async function startCrit(executable: string, project: ScratchProject): Promise<Running> {
  const env = { CRIT_NO_UPDATE_CHECK: "1", CRIT_NO_INTEGRATION_CHECK: "1" };
  const running = await startPeer(project, [executable, "--no-open"], /(http:\/\/(?:localhost|127\.0\.0\.1):\d+)/, env);
  // Its server is a process of its own.
  const stop = () => project.sandbox.run([executable, "stop"], { cwd: project.root, env }).then(running.stop);
  project.sandbox.onDispose(stop);
  return { ...running, stop };
}
