import { fieldsOf, pick, type Values } from "#shared/edits.ts";
import { FaultProxy } from "#test/support/proxy.ts";
import { stored } from "#test/support/stored.ts";
import { test } from "#test/support/vitest.ts";
import { watch } from "./support.ts";

const FIELDS = {
  title: "Parse `Vec<T>` in 日本語 & more",
  description: "Line one\n\n- [ ] line two",
  acceptance: "It parses",
  type: "bug",
  priority: "P1",
  points: 5,
  sprint: "2099-w1",
  minor: true,
  defer_until: "2099-01-01",
  due_date: "2099-02-01",
};

test.concurrent("every field is created, cleared and restored", async ({ project, expect }) => {
  const [parent = ""] = await project.seed([{ type: "epic" }]);
  const { dashboard, api, issue, row } = await watch(project);
  const typedParent = ` #${parent.slice(3).toUpperCase()} `;
  const labels = ["parser", "two words", "甲、乙"];
  const { id } = await dashboard.call("POST", `${api}/issues`, { ...FIELDS, labels, parent_id: typedParent });
  const full = { ...FIELDS, parent_id: parent };
  expect(await stored(project, id)).toMatchObject({ ...full, labels });

  const texts = { description: "", acceptance: "", sprint: "" };
  const set = { ...texts, points: 0, minor: false, parent_id: null, defer_until: null, due_date: null };
  const { undo } = await dashboard.call("PATCH", issue(id), { set, was: full, removeLabels: labels });
  expect(await stored(project, id)).toMatchObject({ ...set, labels: [], title: FIELDS.title });
  expect(row(id)).toMatchObject({ parent_id: null, labels: [] });

  await dashboard.call("PATCH", issue(id), undo);
  expect(await stored(project, id)).toMatchObject({ ...full, labels });
});

test.concurrent("an edit never undoes an agent's work", async ({ project, expect }) => {
  const [id = ""] = await project.seed([{ description: "First", labels: ["old", "kept"] }]);
  const { dashboard, issue } = await watch(project);
  const edit = (body: object) => dashboard.request("PATCH", issue(id), body);
  await project.td("start", id);
  await project.td("update", id, "--description", "The agent's", "--labels", "old,kept,theirs");
  await project.td("review", id);

  const relabel = { addLabels: ["mine"], removeLabels: ["old"] };
  const { undo } = (await edit({ set: { priority: "P0" }, was: { priority: "P2" }, ...relabel })).body;
  const merged = { status: "in_review", description: "The agent's", labels: ["kept", "theirs", "mine"] };
  expect(await stored(project, id)).toMatchObject({ ...merged, priority: "P0" });

  const clash = await edit({ set: { description: "Mine", points: 3 }, was: { description: "First", points: 0 } });
  expect(clash.body.error).toMatchObject({ code: "changed", message: expect.stringContaining("description") });
  expect((await edit({ set: { status: "open" }, was: { status: "in_review" } })).body.error.code).toBe("invalid");
  expect((await edit({ set: { priority: "P1" } })).body.error.code).toBe("invalid");
  expect((await edit({ addLabels: ["a,b"] })).body.error.code).toBe("invalid");
  const long = await edit({ set: { acceptance: "é".repeat(500_001) }, was: { acceptance: "" } });
  expect(long.body.error).toEqual({ code: "too_large", nothingSaved: true, message: expect.stringContaining("1 MB") });
  const deletion = await dashboard.request("DELETE", issue(id), { seen: { status: "open" } });
  expect(deletion.body.error.code).toBe("changed");

  await project.td("update", id, "--priority", "P3");
  expect((await edit(undo)).body.error.code).toBe("changed");
  expect(await stored(project, id)).toMatchObject({ ...merged, priority: "P3", points: 0, acceptance: "" });
});

test.concurrent("the user's edit is no sign of life from the agent", async ({ project, expect }) => {
  const timestamp = "2020-01-01T00:00:00Z";
  const [id = ""] = await project.seed([{ status: "in_progress", logs: [{ message: "Started work", timestamp }] }]);
  const { dashboard, issue, tab, row } = await watch(project);
  await dashboard.call("PATCH", issue(id), { addLabels: ["triaged"] });
  await tab.until(() => row(id)?.labels.length);
  expect(row(id)?.active).toBe(Date.parse(timestamp));
});

test.concurrent("parent cycles are refused, and those from elsewhere survived", async ({ project, expect }) => {
  const [top, middle, low, ringA, ringB, gone] = [
    "td-c00001",
    "td-c00002",
    "td-c00003",
    "td-c0000a",
    "td-c0000b",
    "td-c0000d",
  ];
  await project.seed([
    { id: top },
    { id: middle, parent_id: top },
    { id: low, parent_id: middle },
    { id: ringA, parent_id: ringB },
    { id: ringB, parent_id: ringA },
    { id: gone },
  ]);
  await project.td("delete", gone);
  const { dashboard, issue } = await watch(project);
  const setParent = async (id: string, parent_id: string | null, was: string | null = null) =>
    (await dashboard.request("PATCH", issue(id), { set: { parent_id }, was: { parent_id: was } })).body.error?.message;

  expect(await setParent(top, "C00001")).toContain("its own parent");
  expect(await setParent(top, "TD-C00003")).toContain(`${low} is below ${top}`);
  expect(await setParent(top, gone)).toContain("deleted");
  expect(await setParent(top, "ffffff")).toContain("td-ffffff");
  expect((await stored(project, top)).parent_id).toBeNull();

  expect(await setParent(top, ringA)).toBeUndefined();
  expect(await setParent(ringA, null, ringB)).toBeUndefined();
  expect([(await stored(project, top)).parent_id, (await stored(project, ringA)).parent_id]).toEqual([ringA, null]);
});

test.concurrent("consent is asked for exactly the writes that void an approval", async ({ project, expect }) => {
  const [other = "", awaited = ""] = await project.seed([{}, {}]);
  const values: Values = { ...FIELDS, parent_id: other };
  const writes: Array<[name: string, method: string, path: string, body: object]> = [
    ...Object.entries(values).map(([field, value]): [string, string, string, object] => [
      field,
      "PATCH",
      "",
      { set: { [field]: value } },
    ]),
    ["labels", "PATCH", "", { addLabels: ["new"] }],
    ["link", "PUT", `/dependencies/${other}`, {}],
    ["unlink", "DELETE", `/dependencies/${awaited}`, {}],
  ];
  const ids = await project.seed(writes.map(() => ({ status: "in_review", dependsOn: [awaited] })));
  const { dashboard, issue } = await watch(project);

  const asked: string[] = [];
  const voided: string[] = [];
  for (const [name, method, path, body] of writes) {
    const url = issue(ids.pop() ?? "");
    const { seen, issue: before } = await dashboard.call("GET", url);
    await dashboard.call("POST", `${url}/reviews`, { seen, decision: "approved", summary: "Fine" });
    const was = pick(before, fieldsOf(values));
    const first = await dashboard.request(method, url + path, { ...body, was });
    if (first.body.error?.code === "voids_approval") asked.push(name);
    const { detail } = await dashboard.call(method, url + path, { ...body, was, voidApproval: true });
    if (!detail.issue.active_review) voided.push(name);
  }
  expect(asked).toEqual(voided);
  expect(voided).toEqual(["title", "description", "type", "priority", "minor", "parent_id", "link", "unlink"]);
});

test.concurrent("dependencies, focus and deletion reach the tracker", async ({ project, expect }) => {
  const [id = "", target = ""] = await project.seed([{}, {}]);
  const { dashboard, api, issue, tab, row } = await watch(project);
  const link = (from: string, to: string) => dashboard.request("PUT", `${issue(from)}/dependencies/${to}`, {});

  expect((await link(id, target.slice(3).toUpperCase())).status).toBe(200);
  expect((await link(id, target)).status).toBe(200);
  expect((await link(target, id)).body.error.code).toBe("refused");
  expect((await link(id, id)).body.error.code).toBe("refused");
  expect((await stored(project, id)).dependencies).toEqual([target]);
  await dashboard.call("DELETE", `${issue(id)}/dependencies/${target}`, {});
  expect((await stored(project, id)).dependencies).toEqual([]);

  await dashboard.call("DELETE", issue(target), { seen: { status: "open" } });
  await tab.until(() => !row(target));
  expect((await project.json("list")).map((listed: { id: string }) => listed.id)).toEqual([id]);
  expect((await link(id, target)).body.error.message).toContain("deleted");

  await dashboard.call("PUT", `${api}/focus`, { id });
  await dashboard.stop();
  expect((await watch(project)).tab.info(project)?.focus).toBe(id);
});

test.concurrent("a create or edit whose answer is lost is re-read, not repeated", async ({ project, expect }) => {
  const proxy = await FaultProxy.start(project);
  const { dashboard, api, issue } = await watch(project);
  const create = (fields: object = {}) =>
    dashboard.request("POST", `${api}/issues`, { title: FIELDS.title, ...fields });
  const first = (await create()).body.id;

  proxy.inject(/^POST/, "lose request");
  expect((await create()).body.error.nothingSaved).toBe(true);
  proxy.inject(/^POST/, "lose reply");
  const second = (await create()).body.id;
  expect(new Set((await project.json("list")).map(({ id }: { id: string }) => id))).toEqual(new Set([first, second]));
  expect(second).not.toBe(first);

  proxy.inject(/^PATCH/, "lose reply");
  const edited = await dashboard.call("PATCH", issue(first), { set: { points: 3 }, was: { points: 0 } });
  expect(edited.undo).toMatchObject({ set: { points: 0 } });
  proxy.inject(/^PATCH/, { status: 400, message: "No sprints here" });
  expect((await create({ sprint: "s1" })).body.warning).toMatch(/without its sprint.*No sprints here/);
  expect(proxy.requests.filter((line) => /^(POST|PATCH)/.test(line))).toHaveLength(6);
});
