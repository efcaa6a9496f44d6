import { setFlagsFromString } from "node:v8";
import { Failure, messageOf } from "#shared/node/failure.ts";
import { VERSION } from "#shared/version.ts";
import { Dashboard, type Workspace } from "./dashboard.ts";
import { type Flags, parseFlags } from "./flags.ts";
import { handOver } from "./handover.ts";
import { announceInstance } from "./state/instances.ts";
import { type ProjectList, storedProjectList } from "./state/project-list.ts";
import { loadSecret } from "./state/secret.ts";
import { Binaries } from "./td/binary.ts";
import { locate, locateNamed, scan } from "./td/locate.ts";

const warn = (message: string) => console.error(message);

/** Run newest first when the process ends. */
const cleanups: Array<() => unknown> = [];
let exiting = false;

async function exit(code: number): Promise<void> {
  if (exiting) return;
  exiting = true;
  for (const cleanup of cleanups.toReversed()) await Promise.resolve().then(cleanup).catch(console.error);
  process.exit(code);
}

function fail(error: unknown): void {
  console.error(error instanceof Failure ? `td-tower: ${error.message}` : error);
  void exit(1);
}

function ownWorkspace(flags: Flags, list: ProjectList): Workspace {
  const scanned = flags.scan.flatMap((folder) => {
    const found = scan(folder);
    if (found.length === 0) warn(`There is no project under ${folder}.`);
    return found;
  });
  const { TD_WORK_DIR } = process.env;
  const here = locate(TD_WORK_DIR || ".");
  if (TD_WORK_DIR && here.length === 0) warn(`TD_WORK_DIR names ${TD_WORK_DIR}, where there is no project.`);
  const locations = [...here, ...flags.folders.flatMap(locateNamed), ...scanned];
  return { list, remembered: list.load(), locations, samples: new Map() };
}

async function startDemo(list: ProjectList, binaries: Binaries, secret: string) {
  const { Demo } = await import("./demo/demo.ts");
  const demo = new Demo(binaries);
  cleanups.push(() => demo.dispose());
  const workspace = { list, remembered: [], ...(await demo.seed()) };
  demo.play(warn);
  demo.tidy(secret, warn);
  return { demo, workspace };
}

async function show(flags: Flags, lead: string, port: number, secret: string, ticket: string): Promise<void> {
  console.log(`${lead} http://127.0.0.1:${port}/#key=${secret}`);
  if (!flags.open) return;
  const { default: open } = await import("open");
  await open(`http://127.0.0.1:${port}/#ticket=${ticket}`).catch(() => warn("Open that link in your browser."));
}

/** Says in the terminal too why a project cannot be shown. */
function reportProblems({ projects }: Dashboard): void {
  const reported = new Map<string, string>();
  const report = () => {
    for (const { id, name, state, problem } of projects.infos()) {
      if (state !== "failed" || !problem || reported.get(id) === problem.message) continue;
      reported.set(id, problem.message);
      warn(`${name}: ${problem.message} ${problem.link ?? ""}`.trim());
    }
  };
  projects.on("publish", (event) => event.type === "projects" && report());
  report();
}

/**
 * Left to itself, V8 lets the heap of a busy process grow to several times what it holds.
 * Not for the start: once a flag has changed, V8 refuses the cached code of whatever is still to load.
 */
function keepHeapSmall(): void {
  setFlagsFromString("--heap-growing-percent=20");
  setFlagsFromString("--semi-space-growth-factor=1");
}

async function main(): Promise<void> {
  // `npm start` moves to the package's folder, but the user means the one that they typed it in.
  const { npm_package_name, INIT_CWD } = process.env;
  if (npm_package_name === "td-tower" && INIT_CWD) process.chdir(INIT_CWD);
  const flags = parseFlags();
  const binaries = new Binaries(flags.td);
  if (flags.td) await binaries.command("td");
  const list = storedProjectList(warn);
  const own = flags.demo ? undefined : ownWorkspace(flags, list);
  const secret = loadSecret(warn);

  const running = own && (await handOver(own.locations, secret, flags.port));
  if (running && running.version !== VERSION) {
    warn(`The td-tower that is running is ${running.version}. To use ${VERSION}, stop it and start again.`);
  }
  if (running && flags.td) warn("The td-tower that is running keeps its td. To use --td, stop it and start again.");
  if (running) return show(flags, "td-tower is already running at", running.port, secret, running.ticket);

  const isEmpty = own?.locations.length === 0 && own.remembered.length === 0;
  if (isEmpty)
    console.log("There is no project here and none is remembered, so this is the demo. For yours: td-tower DIR");
  const { demo, workspace } =
    own && !isEmpty ? { demo: undefined, workspace: own } : await startDemo(list, binaries, secret);
  const dashboard = new Dashboard(workspace, binaries, secret);
  cleanups.push(() => dashboard.projects.stop());
  // A demo that nobody asked for only stands in for the user's first project.
  if (isEmpty) dashboard.projects.once("added", () => demo?.withdraw(dashboard.projects).catch(console.error));
  reportProblems(dashboard);
  const port = await dashboard.listen(flags.port);
  keepHeapSmall();
  try {
    if (!flags.demo) announceInstance(port);
  } catch (error) {
    warn(`A second start will not find this one: ${messageOf(error)}`);
  }
  await show(flags, demo ? "The td-tower demo is at" : "td-tower is at", port, secret, dashboard.access.issueTicket());
}

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => exit(0));
// A closed terminal or pipe is no reason to stop.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
process.on("uncaughtException", fail);
// Ctrl-C during the start breaks it off, which is no failure.
main().catch((error) => exiting || fail(error));
