import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { writeStored } from "#server/state/files.ts";
import { pathOf } from "#server/state/values.ts";
import { outcomePath } from "#shared/protocol.ts";
import { MAX_VALUES, type SaveResult, type ValueChange } from "#shared/stored.ts";
import { type Dashboard, startDashboard } from "#test/support/dashboard.ts";
import type { ScratchProject } from "#test/support/project.ts";
import type { Tab } from "#test/support/tab.ts";
import { startAnother, valueFiles, valuesFolder, valuesOnDisk } from "#test/support/values.ts";
import { test } from "#test/support/vitest.ts";
import { watch } from "./support.ts";

const STORED = { conflicts: [], refusals: [] };
const start = (project: ScratchProject) => startDashboard(project.sandbox, [project.root]);

const startTwo = async (project: ScratchProject) => [await start(project), await startAnother(project)] as const;

let clock = 0;
const change = (name: string, value: string, rest: Partial<ValueChange> = {}): ValueChange => ({
  name,
  value,
  changed: ++clock,
  series: "one tab",
  base: 0,
  ...rest,
});
const save = (dashboard: Dashboard, ...changes: ValueChange[]): Promise<SaveResult> =>
  dashboard.call("PUT", "/api/values", changes);

const storedEvents = (tab: Tab) => tab.events.filter((event) => event.type === "stored");
const valuesIn = (tab: Tab) =>
  Object.fromEntries(storedEvents(tab).flatMap(({ values }) => values.map(({ name, value }) => [name, value])));
const problemsIn = (tab: Tab) => storedEvents(tab).at(-1)?.problems ?? [];

test.concurrent("a value is a versioned file that only the user can read", async ({ project, sandbox, expect }) => {
  expect(await save(await start(project), change("draft:comment:a/b", "Hello"))).toEqual(STORED);
  const [path = ""] = valueFiles(sandbox);
  expect(JSON.parse(readFileSync(path, "utf8"))).toMatchObject({ version: 1, value: "Hello" });
  expect([statSync(path).mode & 0o777, statSync(dirname(path)).mode & 0o777]).toEqual([0o600, 0o700]);
});

test.concurrent("any name and text come back whole after a kill", async ({ project, sandbox, expect }) => {
  const names = ["draft:../../x", "draft:A", "draft:a", `draft:answer:a/b:${"Why? \n".repeat(5000)}`];
  const values = Object.fromEntries(names.map((name, index) => [name, ` ${index}\0\ud800é\r\n`]));
  const first = await start(project);
  await save(first, ...Object.entries(values).map(([name, value]) => change(name, value)));
  await first.kill();
  expect(valueFiles(sandbox)).toHaveLength(names.length);
  expect(valuesIn(await (await start(project)).connect())).toEqual(values);
});

test.concurrent("a reader never finds half a value", async ({ project, sandbox, expect }) => {
  const dashboard = await start(project);
  const write = (letter: string) => save(dashboard, change("draft:long", letter.repeat(500_000)));
  await write("a");
  const [path = ""] = valueFiles(sandbox);
  let isDone = false;
  const writing = Promise.all([..."bcdefghi"].map(write)).then(() => {
    isDone = true;
  });
  while (!isDone) {
    expect(JSON.parse(readFileSync(path, "utf8")).value).toHaveLength(500_000);
    await new Promise(setImmediate);
  }
  await writing;
});

test.concurrent("a change made without knowing the latest is handed that, and replaces nothing", async ({
  project,
  sandbox,
  expect,
}) => {
  const dashboard = await start(project);
  await save(dashboard, change("draft:x", "First"));
  const { conflicts } = await save(dashboard, change("draft:x", "Second", { series: "another tab" }));
  expect(conflicts).toMatchObject([{ value: "First" }]);
  expect(valuesOnDisk(sandbox)).toEqual({ "draft:x": "First" });
});

test.concurrent("a change that arrives late does not bring a deleted draft back", async ({
  project,
  sandbox,
  expect,
}) => {
  const dashboard = await start(project);
  const typed = change("draft:x", "Sent");
  await save(dashboard, typed);
  await save(dashboard, change("draft:x", "", { series: "sending", base: typed.changed }));
  await save(dashboard, typed);
  expect(valueFiles(sandbox)).toEqual([]);
});

test.concurrent("two dashboards that save at once lose nothing, and show each other's values", async ({
  project,
  sandbox,
  expect,
}) => {
  const dashboards = await startTwo(project);
  const tabs = await Promise.all(dashboards.map((dashboard) => dashboard.connect()));
  const names = Array.from({ length: 60 }, (_, index) => `snooze:${index}`);
  await Promise.all(names.map((name, index) => save(dashboards[index % 2 ? 0 : 1], change(name, name))));
  const all = Object.fromEntries(names.map((name) => [name, name]));
  expect(valuesOnDisk(sandbox)).toEqual(all);
  for (const tab of tabs) await expect.poll(() => valuesIn(tab), { timeout: 20_000 }).toEqual(all);
});

test.concurrent("a dashboard does not overwrite what another has only just stored", async ({ project, expect }) => {
  const [one, two] = await startTwo(project);
  await save(one, change("draft:x", "First"));
  expect((await save(two, change("draft:x", "Second", { series: "other" }))).conflicts).toMatchObject([
    { value: "First" },
  ]);
});

test.concurrent.for(['{"version":1,"name":"dra', '{"version":2,"name":"draft:x","parts":[]}'])(
  "the file %s is kept and named until it is deleted",
  async (content, { project, sandbox, expect }) => {
    const first = await start(project);
    await save(first, change("draft:x", "Old"));
    const [path = ""] = valueFiles(sandbox);
    await save(first, change("draft:y", "Sound"));
    await first.stop();
    writeFileSync(path, content);

    const dashboard = await start(project);
    const tab = await dashboard.connect();
    const message = expect.stringContaining(`${path} is damaged or from a newer td-tower`);
    expect([valuesIn(tab), problemsIn(tab)]).toEqual([{ "draft:y": "Sound" }, [message]]);
    for (const value of ["New", ""]) {
      expect((await save(dashboard, change("draft:x", value))).refusals).toEqual([{ name: "draft:x", message }]);
    }
    expect(readFileSync(path, "utf8")).toBe(content);

    rmSync(path);
    await tab.until(() => problemsIn(tab).length === 0);
    expect(await save(dashboard, change("draft:x", "New"))).toEqual(STORED);
  },
);

test.concurrent("a folder that cannot be written is named in the refusal", async ({ project, sandbox, expect }) => {
  mkdirSync(dirname(valuesFolder(sandbox)), { recursive: true });
  writeFileSync(valuesFolder(sandbox), "A file is in the way");
  const { refusals } = await save(await start(project), change("draft:x", "Text"));
  expect(refusals[0]?.message).toContain(valuesFolder(sandbox));
});

test.concurrent("past 4 MB in one draft, or 20 MB in all, a draft is refused and none is dropped", async ({
  project,
  sandbox,
  expect,
}) => {
  const dashboard = await start(project);
  const saveLong = async (name: string, length: number) =>
    (await save(dashboard, change(name, "a".repeat(length)))).refusals[0]?.message;
  expect(await saveLong("draft:0", 4_000_001)).toContain("4 MB");
  for (const name of "12345") expect(await saveLong(`draft:${name}`, 3_900_000)).toBeUndefined();
  expect(await saveLong("draft:6", 3_900_000)).toContain("20 MB");
  expect(valueFiles(sandbox)).toHaveLength(5);
  await save(dashboard, change("draft:1", ""));
  expect(await saveLong("draft:6", 3_900_000)).toBeUndefined();
});

test.concurrent("at 3,000 values the oldest snooze gives way, and then a draft is refused", async ({
  project,
  sandbox,
  expect,
}) => {
  const names = ["draft:oldest", "snooze:old", "snooze:new"];
  while (names.length < MAX_VALUES) names.push(`draft:${names.length}`);
  for (const name of names) writeStored(pathOf(name, valuesFolder(sandbox)), change(name, "x"), { flush: false });
  const dashboard = await start(project);
  const snoozes = () => Object.keys(valuesOnDisk(sandbox)).filter((name) => name.startsWith("snooze"));

  expect(await save(dashboard, change("draft:a", "x"))).toEqual(STORED);
  expect(snoozes()).toEqual(["snooze:new"]);
  const { refusals } = await save(dashboard, change("draft:b", "x"), change("draft:c", "x"), change("draft:a", "y"));
  expect(refusals).toEqual([{ name: "draft:c", message: expect.stringContaining("3,000") }]);
  expect(valuesOnDisk(sandbox)).toMatchObject({ "draft:oldest": "x", "draft:a": "y", "draft:b": "x" });
  expect(readdirSync(valuesFolder(sandbox))).toHaveLength(MAX_VALUES);
});

test.concurrent("a write that went to another dashboard is called unsaved only once it can no longer land", async ({
  project,
  expect,
}) => {
  const [id = ""] = await project.seed([{}]);
  const { dashboard, issue } = await watch(project);
  const url = outcomePath("POST", `${issue(id)}/comments`);
  const ask = async (ago: number) =>
    (await dashboard.request("POST", `${url}?elsewhere=true&ago=${ago}`, { text: "Hello" })).body.error;
  expect(await ask(0)).toMatchObject({ code: "unknown_outcome" });
  expect(await ask(60_000)).toMatchObject({ code: "offline" });
});

test.concurrent("the demo shares values among its tabs, and stores none", async ({ sandbox, expect }) => {
  const demo = await startDashboard(sandbox, ["--demo"]);
  const [project] = (await demo.connect()).projects;
  await save(demo, change("theme", "dark"), change(`draft:comment:${project?.id}/td-1`, "Text"));
  expect(Object.values(valuesIn(await demo.connect()))).toEqual(["dark", "Text"]);
  expect(existsSync(dirname(valuesFolder(sandbox)))).toBe(false);
});

test.concurrent("a draft for a real project that was added to the demo is stored", async ({
  project,
  sandbox,
  expect,
}) => {
  const demo = await startDashboard(sandbox, ["--demo"]);
  const { id } = await demo.call("POST", "/api/projects", { path: project.root });
  await save(demo, change(`draft:comment:${id}/td-1`, "Real"));
  expect(Object.values(valuesOnDisk(sandbox))).toEqual(["Real"]);
});

test.concurrent("text that lands after another dashboard has sent the draft is not typed over there", async ({
  project,
  expect,
}) => {
  const here = await start(project);
  const tab = await here.connect();
  const [typed, late] = [change("draft:a", "Sent"), change("draft:a", "Sent, and more", { series: "in an outage" })];
  const sent = change("draft:a", "");
  await save(here, typed, sent);
  await save(await startAnother(project), { ...late, base: typed.changed });
  await tab.until(() => valuesIn(tab)["draft:a"] === "Sent, and more");
  const { conflicts } = await save(here, change("draft:a", "New", { base: sent.changed }));
  expect(conflicts).toMatchObject([{ value: "Sent, and more" }]);
});
