import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { FaultProxy } from "#test/support/proxy.ts";
import { toExport } from "#test/support/seed.ts";
import { test } from "#test/support/vitest.ts";
import { watch } from "./support.ts";

const LONG_AGO = "2020-01-01T00:00:00Z";
const old = { created_at: LONG_AGO, updated_at: LONG_AGO };

test.concurrent("every kind of change reaches a tab, with td's own polling set to an hour", async ({
  project,
  expect,
}) => {
  const [a = "", b = "", c = "", quiet = ""] = await project.seed([old, old, old, old]);
  await FaultProxy.start(project, ["--interval", "1h"]);
  const { tab, row, found } = await watch(project);
  const shows = async (command: string[], check: () => unknown) => {
    await project.td(...command);
    await tab.until(check);
  };
  const expires = (command: string[], id: string) => {
    const from = tab.events.length;
    return shows(command, () =>
      tab.events.slice(from).some((event) => event.type === "stale" && event.ids?.includes(id)),
    );
  };

  const made = await project.create("An issue made by an agent");
  await tab.until(() => row(made)?.title === "An issue made by an agent");
  const bytesBefore = tab.bytes;
  await shows(["update", a, "--priority", "P0", "--labels", "x,y"], () => row(a)?.labels.join() === "x,y");
  expect(tab.bytes - bytesBefore).toBeLessThan(4000);
  await shows(["defer", a, "2099-01-02"], () => row(a)?.defer_until === "2099-01-02");
  await shows(["due", a, "2099-03-04"], () => row(a)?.due_date === "2099-03-04");
  for (const [command, status] of Object.entries({
    start: "in_progress",
    unstart: "open",
    block: "blocked",
    unblock: "open",
    review: "in_review",
    reject: "open",
  })) {
    await shows([command, a], () => row(a)?.status === status);
  }

  await shows(["dep", "add", b, c], () => row(b)?.blockers[0] === c);
  await shows(["close", c, "--admin", "Not needed"], () => row(c)?.closed && row(b)?.blockers.length === 0);
  await shows(["reopen", c], () => row(b)?.blockers[0] === c);
  await shows(["delete", c], () => !row(c) && row(b)?.blockers.length === 0);
  await shows(["restore", c], () => row(c) && row(b)?.blockers[0] === c);
  await shows(["dep", "rm", b, c], () => row(b)?.blockers.length === 0);

  // These leave `updated_at` alone.
  expect(row(quiet)).toMatchObject({ active: Date.parse(LONG_AGO) });
  await shows(["log", quiet, "Tried the aardvark"], () => Number(row(quiet)?.active) > Date.parse(LONG_AGO));
  expect(await found("aardvark")).toEqual([quiet]);
  await expires(["comment", b, "A remark"], b);
  await expires(["handoff", made, "--done", "Fed the badger"], made);
  await project.write({ "notes.txt": "text" });
  await expires(["link", c, "notes.txt"], c);
  await project.td("ws", "start", "errands");
  await project.td("ws", "tag", quiet, "--no-start");
  await project.td("ws", "log", "Walked the capybara");
  await expect.poll(() => found("capybara")).toEqual([quiet]);
  await project.td("ws", "handoff", "--done", "Washed the dormouse");
  await expect.poll(() => found("dormouse")).toEqual([quiet]);

  const boards = () => tab.items(project, "boards").map((board) => board.name);
  await shows(["board", "create", "Bugs", "--query", "type = bug"], () => boards().includes("Bugs"));
  const from = tab.events.length;
  await shows(["board", "delete", "Bugs"], () => !boards().includes("Bugs"));
  await tab.until(() => tab.events.slice(from).some((event) => event.type === "stale" && event.topic === "project"));
  await shows(["session", "Scout"], () => tab.items(project, "sessions").some(({ name }) => name === "Scout"));
});

test.concurrent("an import shows, though it moves no token", async ({ project, expect }) => {
  const { tab, row, found } = await watch(project);
  const [id = ""] = await project.seed([{ ...old, logs: [{ message: "Imported echidna" }] }]);
  await tab.until(() => row(id));
  await expect.poll(() => found("echidna")).toEqual([id]);

  // The same row with other text: nothing that td lists has changed.
  const file = join(project.sandbox.path, "overwrite.json");
  await writeFile(file, JSON.stringify(toExport([{ id, ...old, description: "Now about a ferret" }])));
  await project.td("import", file, "--force");
  await expect.poll(() => found("ferret")).toEqual([id]);

  // td-lite's export carries a comment as a log, which it must not become.
  await project.td("comment", id, "Remarked on a jackal");
  tab.watch("feed");
  await tab.until(() => tab.items(project, "feed").some(({ kind }) => kind === "comment"));
  const [later = ""] = await project.seed([{ logs: [{ message: "Imported koala" }] }]);
  await expect.poll(() => found("koala")).toEqual([later]);
  expect(await found("jackal")).toEqual([]);
});

test.concurrent("a burst that overflows td's activity list loses no log line, handoff or comment", async ({
  project,
  expect,
}) => {
  const ids = await project.seed(Array.from({ length: 23 }, () => old));
  const [logged = "", handedOff = "", commented = "", ...rest] = ids;
  const proxy = await FaultProxy.start(project);
  const { tab, row, found } = await watch(project);
  const whileDeaf = async (work: () => Promise<unknown>) => {
    const done = work();
    const end = proxy.inject(/monitor/, { delay: () => done }, Number.POSITIVE_INFINITY);
    await done.then(end);
  };

  await whileDeaf(async () => {
    await project.td("handoff", handedOff, "--done", "First the gecko");
    await project.td("handoff", handedOff, "--done", "Then the heron");
  });
  await expect.poll(() => found("gecko heron")).toEqual([handedOff]);

  await whileDeaf(async () => {
    await project.td("log", logged, "Buried ibis");
    await project.td("comment", commented, "Buried too");
    await project.td("start", ...rest);
  });
  await expect.poll(() => found("ibis")).toEqual([logged]);
  tab.watch("feed");
  await tab.until(() =>
    tab.items(project, "feed").some(({ issue, kind }) => issue === commented && kind === "comment"),
  );
  await tab.until(() => rest.every((id) => row(id)?.status === "in_progress"));
});

test.concurrent("an idle dashboard is silent, however much is read from it", async ({ project, expect }) => {
  const id = await project.submit("Work that is only looked at");
  const proxy = await FaultProxy.start(project);
  const { dashboard, tab, api, issue } = await watch(project);
  const activityOverTwoSeconds = async () => {
    const before = proxy.requests.length + tab.events.length;
    await sleep(2000);
    return proxy.requests.length + tab.events.length - before;
  };
  await expect.poll(activityOverTwoSeconds).toBe(0);

  const [requests, events] = [proxy.requests.length, tab.events.length];
  await dashboard.call("GET", issue(id));
  await dashboard.call("GET", `${api}/query?q=is(open)`);
  expect(await activityOverTwoSeconds()).toBe(0);
  expect(proxy.requests.length - requests).toBe(2);
  expect(tab.events.slice(events)).toEqual([]);
});

test.concurrent("past a thousand issues every one is there", async ({ project, expect }) => {
  const statuses = ["closed", "closed", "open", "in_review"];
  const ids = await project.seed(Array.from({ length: 1100 }, (_, n) => ({ status: statuses[n % 4] })));
  const { dashboard, api } = await watch(project);
  const tab = await dashboard.connect();
  const sent = tab.events.flatMap((event) =>
    event.type === "change" && event.collection === "rows" ? event.upsert : [],
  );
  expect(sent.map((row) => row.id).sort()).toEqual(ids);
  const result = await dashboard.call("GET", `${api}/query?q=${encodeURIComponent("type = task")}`);
  expect(result.ids.sort()).toEqual(ids);
  expect(result.incomplete).toBe(false);
});

test.concurrent("search finds words in long text, and TDQ answers in td's order or td's words", async ({
  project,
  expect,
}) => {
  const [described = "", criteria = "", logged = "", handedOff = "", titled = ""] = await project.seed([
    { description: `${"Padding. ".repeat(50)}Uses Vec<T> (C++) in the Émeu\nparser. ${"More. ".repeat(50)}` },
    { acceptance: "The parser is quick", priority: "P0", status: "closed" },
    { title: "Jackal work", logs: [{ message: "Rewrote the parser" }], priority: "P1" },
    { handoffs: [{ remaining: ["Test the parser"] }] },
    { title: "Only the title says parser" },
  ]);
  const { dashboard, api, found } = await watch(project);
  const hits = await dashboard.call("GET", `${api}/search?q=PARSER`);
  expect(Object.fromEntries(hits.map(({ id, field }: { id: string; field: string }) => [id, field]))).toEqual({
    [described]: "description",
    [criteria]: "acceptance",
    [logged]: "log",
    [handedOff]: "handoff",
  });
  expect(hits.find(({ id }: { id: string }) => id === described).excerpt).toMatch(/^….{10,40}parser\. More.{50,120}…$/);
  expect(await found("  jackal   parser ")).toEqual([logged]);
  expect(await found("vec<t> (c++) éMEU")).toEqual([described]);
  expect(await found(".*")).toEqual([]);
  expect(await found(titled)).toEqual([]);

  const query = (tdq: string) => dashboard.request("GET", `${api}/query?q=${encodeURIComponent(tdq)}`);
  expect((await query("priority <= P1 sort:-priority")).body.ids).toEqual([logged, criteria]);
  expect((await query("status = (")).body.error).toEqual({ code: "refused", message: expect.stringContaining("TDQ") });
});

test.concurrent("the dashboard's sessions are its own, even when it inherits an agent's", async ({
  project,
  expect,
}) => {
  const { tab } = await watch(project, { env: { TD_SESSION_ID: "inherited", TD_CONTEXT_ID: "sub" } });
  const sessions = tab.items(project, "sessions");
  const own = sessions.filter(({ id }) => tab.info(project)?.ownSessions.includes(id));
  expect(own.map((session) => session.name)).toContain("td-serve-web");
  const others = sessions.filter((session) => !own.includes(session));
  expect(others.filter(({ agent_type }) => agent_type !== "explicit_agent")).toEqual([]);
});
