import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import type { Browser } from "@playwright/test";
import type { ScratchProject } from "#test/support/project.ts";
import { readPortFile } from "#test/support/serve.ts";
import { idOf, markerOf } from "./backlog.ts";
import type { Note } from "./results.ts";
import { afterExit, median, medianOf, newTab, now, paintedAt, timed } from "./stopwatch.ts";
import { startTower } from "./subjects.ts";

const AGENTS = 6;
const WRITE_INTERVAL = 500;
const WRITES_EACH = 20;
/** V8 tidies up once, 20 to 40 seconds after a burst of work. */
const SETTLE_SECONDS = 45;
/** Each td-lite server does the same, some of them a minute after their last read. */
const START_SETTLE_SECONDS = 90;
/** One of td's heartbeats falls into it. */
const IDLE_SECONDS = 60;
const MANY_WRITES = 10_000;
/** Linux counts a process's time in hundredths of a second. */
const TICKS_PER_SECOND = 100;

function cpuSeconds(pid: number): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").replace(/.*\) /, "").split(" ").slice(11, 13);
  return (Number(user) + Number(system)) / TICKS_PER_SECOND;
}

const megabytes = (pid: number) =>
  Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;

/** How long each write took; NaN for one that failed. */
async function busyAgents(project: ScratchProject): Promise<number[]> {
  const began = performance.now();
  const work = async (agent: number) => {
    const times: number[] = [];
    for (let write = 0; write < WRITES_EACH; write++) {
      await sleep(began + (write + agent / AGENTS) * WRITE_INTERVAL - performance.now());
      const args = write % 2 ? ["log", idOf(agent), `Step ${write}`] : ["update", idOf(agent), "--sprint", `${now()}`];
      times.push(await timed(() => project.as(`agent-${agent}`).td(...args)).catch(() => Number.NaN));
    }
    return times;
  };
  return (await Promise.all(Array.from({ length: AGENTS }, (_, agent) => work(agent)))).flat();
}

/** Six agents write twice a second each, in turn without the dashboard and with it open in a tab. */
export async function costToAgents(browser: Browser, project: ScratchProject, note: Note): Promise<void> {
  const alone: number[] = [];
  const watched: number[] = [];
  for (let round = 0; round < 2; round++) {
    alone.push(...(await busyAgents(project)));
    const dashboard = await startTower([project]);
    const page = await newTab(browser, {});
    await page.goto(dashboard.link);
    await dashboard.settled();
    await sleep(1000);
    watched.push(...(await busyAgents(project)));
    await page.close();
    await dashboard.stop();
  }
  const [without = 0, withUs = 0] = [alone, watched].map((times) => median(times.filter(Number.isFinite)));
  note("CLI write, no dashboard (ms)", without);
  note("CLI write, dashboard open (ms)", withUs);
  note("Times as long", withUs / without);
  note("Failed writes", watched.filter(Number.isNaN).length);
}

export async function manyProjects(browser: Browser, projects: ScratchProject[], note: Note): Promise<void> {
  const page = await newTab(browser, { texts: [markerOf(0)] });
  const began = now();
  const dashboard = await startTower(projects);
  await page.goto(dashboard.link, { waitUntil: "commit" });
  note("Process start → first rows (ms)", (await paintedAt(page)).first - began);
  const tab = await (await dashboard.connect()).ready();
  note("Process start → all read and indexed (ms)", now() - began);
  await sleep(START_SETTLE_SECONDS * 1000);

  const servers = await Promise.all(projects.map(async (project) => (await readPortFile(project)).pid));
  const used = () => [dashboard.pid, ...servers].reduce((sum, pid) => sum + cpuSeconds(pid), 0);
  const before = used();
  await sleep(IDLE_SECONDS * 1000);
  note("Idle, with the trackers' servers (% of a core)", (100 * (used() - before)) / IDLE_SECONDS);
  note("Our memory, idle (MB)", megabytes(dashboard.pid));

  const shown = await medianOf(projects.length, async (index) => {
    const title = `Edited in project ${index} ${markerOf(0)}`;
    await sleep(700);
    return afterExit(page, { texts: [title] }, async () => projects[index]?.td("update", idOf(0), "--title", title));
  });
  note("Agent's CLI write exits → shown (ms)", shown);
  await page.close();

  const edit = async (project: ScratchProject, from: number, to: number) => {
    for (let write = from; write < to; write++) {
      const id = idOf(write % 200);
      const change = { set: { sprint: `S${write}` }, was: { sprint: tab.row(project, id)?.sprint } };
      await dashboard.call("PATCH", `${tab.api(project)}/issues/${id}`, change);
    }
  };
  const each = MANY_WRITES / projects.length;
  for (const half of [1, 2]) {
    await Promise.all(projects.map((project) => edit(project, ((half - 1) * each) / 2, (half * each) / 2)));
    await sleep(SETTLE_SECONDS * 1000);
    note(`Our memory after ${((half * MANY_WRITES) / 2).toLocaleString("en")} writes (MB)`, megabytes(dashboard.pid));
  }
  await dashboard.stop();
}

export function scriptKilobytes(): number {
  const assets = join(import.meta.dirname, "../../dist/web/assets");
  const scripts = readdirSync(assets).filter((file) => file.endsWith(".js"));
  return scripts.reduce((sum, script) => sum + gzipSync(readFileSync(join(assets, script))).length, 0) / 1000;
}
