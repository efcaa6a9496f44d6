import { setTimeout as sleep } from "node:timers/promises";
import * as fc from "fast-check";
import { expect } from "vitest";
import { isRunning } from "#shared/node/process.ts";
import { outcomePath } from "#shared/protocol.ts";
import { TRANSITIONS } from "#shared/vocabulary.ts";
import { type Dashboard, startDashboard } from "#test/support/dashboard.ts";
import type { ScratchProject } from "#test/support/project.ts";
import { readPortFile } from "#test/support/serve.ts";
import type { Tab } from "#test/support/tab.ts";
import { test } from "#test/support/vitest.ts";
import { byId, exportOf, lockDatabase, rowsInTd } from "./support.ts";

const OPERATIONS = Number(process.env.OPERATIONS ?? 120);
const SEED = Number(process.env.SEED ?? 1);
const WRITERS = ["agent", "agent", "user", "user"] as const;
const STEPS = 5;
const ROUNDS = Math.ceil(OPERATIONS / (WRITERS.length * STEPS));

const SHARED = ["td-c00001", "td-c00002", "td-c00003", "td-c00004"];
/** Deleted and restored, so it carries no mark. */
const SPARE = "td-c00005";
/** Only users edit it, since td lets an agent's command overwrite an edit made in the same instant. */
const USERS_OWN = "td-c00006";

const HANDED_OFF = "Handed off";

interface Target {
  id: string;
  other: string;
  /** Unique to this operation, so that its traces in td can be counted. */
  mark: string;
}

const AGENT_OPERATIONS: Array<(target: Target) => string[]> = [
  ({ mark }) => ["create", `Made by an agent, ${mark}`],
  ({ id, mark }) => ["log", id, `Logged ${mark}`],
  ({ id, mark }) => ["comment", id, mark],
  ({ id, mark }) => ["handoff", id, "--done", `${HANDED_OFF} ${mark}`],
  ({ id, other }) => ["update", id, "--title", `Renamed after ${other}`],
  ({ id, other }) => ["dep", "add", id, other],
  ({ id, other }) => ["dep", "rm", id, other],
  ...["delete", "restore"].map((name) => () => [name, SPARE]),
  ...["start", "review", "close", "reopen"].map((name) => (target: Target) => [name, target.id]),
];

type Write = [method: string, path: string, body: object];
const USER_OPERATIONS: Array<(target: Target & { status: string; transition: string }) => Write> = [
  ({ mark }) => ["POST", "issues", { title: `Made in the page, ${mark}` }],
  ({ id, mark }) => ["POST", `issues/${id}/comments`, { text: mark }],
  ({ mark }) => ["PATCH", `issues/${USERS_OWN}`, { addLabels: [mark] }],
  ({ id, other }) => ["PUT", `issues/${id}/dependencies/${other}`, {}],
  ({ id, status, transition, mark }) => [
    "POST",
    `issues/${id}/transitions/${transition}`,
    { seen: { status }, reason: mark },
  ],
];

type Outcome = "saved" | "not saved" | "partly saved";
const ALLOWED_COPIES: Record<Outcome, number[]> = { saved: [1], "not saved": [0], "partly saved": [0, 1] };

/** A dashboard and two tabs, which come back whenever they are ended. */
class World {
  tabs: Tab[] = [];
  readonly outcomes = new Map<string, { outcome: Outcome; what: string }>();
  private restarting: Promise<unknown> = Promise.resolve();

  constructor(
    public dashboard: Dashboard,
    readonly projects: ScratchProject[],
  ) {}

  async reconnect(): Promise<void> {
    const reopen = (tab?: Tab) => (tab && tab.socket.readyState === tab.socket.OPEN ? tab : this.dashboard.connect());
    this.tabs = await Promise.all([reopen(this.tabs[0]), reopen(this.tabs[1])]);
  }

  restart({ sandbox }: ScratchProject, how: "stop" | "kill"): Promise<unknown> {
    this.restarting = this.restarting.then(async () => {
      await this.dashboard[how]();
      this.dashboard = await startDashboard(sandbox, []);
      for (const tab of this.tabs) tab.close();
      await this.reconnect();
    });
    return this.restarting;
  }

  /** As the page does: what became of a write that got no answer, or no clear one, is asked until it is known. */
  async write(project: ScratchProject, [method, path, body]: Write): Promise<Outcome> {
    const url = `${this.tabs[0]?.api(project)}/${path}`;
    const began = Date.now();
    const headers = { "idempotency-key": crypto.randomUUID() };
    let sending = this.dashboard.request(method, url, body, headers);
    for (;;) {
      const reply = await sending.catch(() => undefined);
      if (reply?.status === 200) return "saved";
      const { code = "unknown_outcome", message } = reply?.body.error ?? {};
      expect(code, message).not.toBe("internal");
      if (code !== "unknown_outcome") return code === "partly_saved" ? "partly saved" : "not saved";
      await Promise.all([this.restarting, sleep(100)]);
      sending = this.dashboard.request("POST", `${outcomePath(method, url)}?ago=${Date.now() - began}`, body, headers);
    }
  }
}

/** Returns false if the server was gone already, as after another fault. */
const signal = (pid: number | undefined, name: NodeJS.Signals) => !!pid && isRunning(pid) && process.kill(pid, name);
const servePid = async (project: ScratchProject) => (await readPortFile(project).catch(() => undefined))?.pid;

const FAULTS: Record<string, (world: World, project: ScratchProject, lasting: number) => Promise<unknown>> = {
  "td serve is killed": async (_world, project) => signal(await servePid(project), "SIGKILL"),
  "the dashboard is killed": (world, project) => world.restart(project, "kill"),
  "td serve is frozen": async (_world, project, lasting) => {
    const pid = await servePid(project);
    if (signal(pid, "SIGSTOP")) await sleep(lasting);
    signal(pid, "SIGCONT");
  },
  "the database is locked": async (_world, project, lasting) => {
    const unlock = lockDatabase(project);
    await sleep(lasting);
    unlock();
  },
  "a socket drops": async (world) => {
    world.tabs[1]?.close();
    await world.reconnect();
  },
  "the dashboard is restarted": (world, project) => world.restart(project, "stop"),
};

const anyIndex = fc.noBias(fc.nat(10_000));
const step = fc.record({ project: anyIndex, action: anyIndex, issue: anyIndex, other: anyIndex });
const round = fc.record({
  scripts: fc.tuple(...WRITERS.map(() => fc.array(step, { minLength: STEPS, maxLength: STEPS }))),
  victim: anyIndex,
  /** The fault strikes this many milliseconds into the first user's second write. */
  delay: fc.noBias(fc.nat(60)),
  /** Either side of td's patience with a lock, and of ours with td. */
  lasting: fc.noBias(fc.constantFrom(300, 1500, 6000, ...(ROUNDS > 10 ? [14_000] : []))),
});

function nth<Item>(items: readonly Item[], index: number): Item {
  return items[index % items.length] as Item;
}

/** All that td holds of a project, as one text. */
async function contentOf(project: ScratchProject): Promise<string> {
  const comments = await Promise.all(SHARED.map((id) => project.td("comments", id, "--json")));
  const entries = (await exportOf(project)).map(({ issue, logs, handoffs }) => [
    issue,
    // td-lite exports comments and reviews as logs, and an automatic handoff repeats log lines.
    logs.filter(({ type }) => type !== "comment" && type !== "review"),
    handoffs.filter(({ done }) => done[0]?.startsWith(HANDED_OFF)),
  ]);
  return JSON.stringify([entries, comments]);
}

test(`${OPERATIONS} operations under faults (seed ${SEED}) leave every tab equal to td, and each write there once`, {
  timeout: ROUNDS * 60_000,
}, async ({ sandbox, annotate }) => {
  const projects = await Promise.all(["api", "web app", "données"].map((name) => sandbox.project(name)));
  await Promise.all(projects.map((project) => project.seed([...SHARED, SPARE, USERS_OWN].map((id) => ({ id })))));
  const roots = projects.map(({ root }) => root);
  const world = new World(await startDashboard(sandbox, roots), projects);
  await world.reconnect();
  await world.tabs[0]?.ready();

  const rounds = await fc.sample(round, { seed: SEED, numRuns: ROUNDS });
  for (const [number, { scripts, victim, delay, lasting }] of rounds.entries()) {
    const [fault, strike] = nth(Object.entries(FAULTS), number);
    let striking: Promise<unknown> | undefined;
    const play = scripts.map(async (steps, writer) => {
      for (const [index, { action, issue, other, ...choice }] of steps.entries()) {
        const isStruck = writer === WRITERS.indexOf("user") && index === 1;
        const project = nth(projects, isStruck ? victim : choice.project);
        const mark = `mark-${number}-${writer}-${index}-`;
        const target = { id: nth(SHARED, issue), other: nth([...SHARED, SPARE], other), mark };
        const record = (operation: unknown[], outcome: Outcome) => {
          const what = `${JSON.stringify(operation)} while ${fault}`;
          if (what.includes(mark)) world.outcomes.set(mark, { outcome, what });
        };
        if (WRITERS[writer] === "agent") {
          const command = nth(AGENT_OPERATIONS, action)(target);
          record(command, (await project.as(`agent-${writer}`).attempt(command)).code === 0 ? "saved" : "unknown");
          continue;
        }
        if (isStruck) striking = sleep(delay).then(() => strike(world, project, lasting));
        const status = world.tabs[0]?.row(project, target.id)?.status ?? "";
        const write = nth(USER_OPERATIONS, action)({ ...target, status, transition: nth(TRANSITIONS, other) });
        record(write, await world.write(project, write));
      }
    });
    await Promise.all(play);
    await striking;

    await world.reconnect();
    await Promise.all(world.tabs.map((tab) => tab.ready()));
    for (const project of projects) {
      // An export has no comments, so it cannot tell the time of the last activity.
      const rows = (await rowsInTd(project)).map(({ active, ...row }) => row);
      for (const tab of world.tabs) {
        const message = `${project.name} in round ${number}, after ${fault}`;
        await expect.poll(() => tab.items(project, "rows").sort(byId), { message }).toMatchObject(rows);
      }
    }
  }

  const content = (await Promise.all(projects.map(contentOf))).join();
  const writes = [...world.outcomes].map(([mark, write]) => ({ ...write, copies: content.split(mark).length - 1 }));
  expect(writes.filter(({ outcome, copies }) => !ALLOWED_COPIES[outcome].includes(copies))).toEqual([]);
  const count = (wanted: string) => writes.filter(({ outcome }) => outcome === wanted).length;
  await annotate(
    Object.keys(ALLOWED_COPIES)
      .map((outcome) => `${count(outcome)} ${outcome}`)
      .join(", "),
  );
  expect(count("saved")).toBeGreaterThan(writes.length / 3);

  const servers = await Promise.all(projects.map(readPortFile));
  expect(await world.dashboard.stop()).toBe(0);
  expect(servers.filter(({ pid }) => isRunning(pid))).toEqual([]);
});
