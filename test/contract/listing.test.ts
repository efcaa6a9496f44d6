import { expect } from "vitest";
import { z } from "zod";
import { idsOf, outcome, test } from "./served.ts";

const [EPIC, LOGIN, COOKIE, DOCS, DONE, GONE] = [
  "td-e00001",
  "td-e00002",
  "td-e00003",
  "td-e00004",
  "td-e00005",
  "td-e00006",
];
const at = (day: number) => ({ created_at: `2026-03-0${day}T12:00:00Z`, updated_at: `2026-03-0${day}T12:00:00Z` });

test.beforeAll(async ({ project }) => {
  await project.seed([
    { id: EPIC, title: "Accounts and sign-in", type: "epic", priority: "P3", ...at(1) },
    {
      id: LOGIN,
      title: "Login form loses input",
      description: "Only in Safari",
      acceptance: "Input survives",
      type: "bug",
      priority: "P0",
      status: "in_progress",
      labels: ["auth", "ui"],
      parent_id: EPIC,
      points: 5,
      sprint: "s1",
      logs: [{ message: "Tried a keepalive", type: "tried" }],
      handoffs: [
        { remaining: ["older step"], timestamp: "2026-03-02T12:00:00Z" },
        { remaining: ["newer step"], timestamp: "2026-03-03T12:00:00Z" },
      ],
      ...at(2),
    },
    {
      id: COOKIE,
      title: "Rotate the cookie key",
      priority: "P1",
      labels: ["auth"],
      parent_id: LOGIN,
      dependsOn: [LOGIN],
      ...at(3),
    },
    // 23:30 UTC on the 4th, written in a zone where it is already the 5th.
    {
      id: DOCS,
      title: "Write the form guide",
      defer_until: "2099-01-01",
      ...at(4),
      updated_at: "2026-03-05T08:30:00+09:00",
    },
    {
      id: DONE,
      title: "Choose a password hash",
      priority: "P4",
      status: "closed",
      closed_at: at(5).created_at,
      ...at(5),
    },
    { id: GONE, title: "A deleted login issue", deleted_at: at(6).created_at, ...at(6) },
  ]);
});

test("lists go by priority, show deferred issues, and leave out closed and deleted ones", async ({ serve }) => {
  expect(idsOf((await serve.list()).issues)).toEqual([LOGIN, COOKIE, DOCS, EPIC]);
  expect(idsOf((await serve.list("include_closed=true")).issues)).toEqual([LOGIN, COOKIE, DOCS, EPIC, DONE]);
});

test("list rows have a blank description and acceptance, and the detail has both", async ({ serve }) => {
  expect((await serve.list()).issues[0]).toMatchObject({ id: LOGIN, description: "", acceptance: "", sprint: "s1" });
  expect(await serve.issue(LOGIN)).toMatchObject({ description: "Only in Safari", acceptance: "Input survives" });
});

test("pages by id cover every issue, and a limit is 1 to 1,000", async ({ serve }) => {
  const page = (offset: number) => serve.list(`include_closed=true&sort=id&limit=3&offset=${offset}`);
  expect(await page(0)).toMatchObject({
    total: 5,
    has_more: true,
    issues: [{ id: EPIC }, { id: LOGIN }, { id: COOKIE }],
  });
  expect(await page(3)).toMatchObject({ total: 5, has_more: false, issues: [{ id: DOCS }, { id: DONE }] });
  expect(await page(9)).toMatchObject({ total: 5, has_more: false, issues: [] });
  expect(outcome(await serve.send("GET", "/issues?limit=1000"))).toBe("200");
  expect(outcome(await serve.send("GET", "/issues?limit=1001"))).toBe("400 validation_error");
});

test.for<[string, string[]]>([
  ["status=closed", [DONE]],
  ["status=in_progress,closed", [LOGIN, DONE]],
  ["type=bug&type=epic", [LOGIN, EPIC]],
  ["priority=P0&priority=P2", [LOGIN, DOCS]],
  ["labels=auth,ui", [LOGIN]],
  [`epic=${EPIC}`, [LOGIN, COOKIE]],
  ["sort=created", [DOCS, COOKIE, LOGIN, EPIC]],
  ["sort=id&order=desc", [DOCS, COOKIE, LOGIN, EPIC]],
  ["search_mode=text&search=safari", [LOGIN]],
  ["search_mode=tdq&search=status = closed", []],
])("the list for %s", async ([parameters, expected], { serve }) => {
  expect(idsOf((await serve.list(parameters)).issues)).toEqual(expected);
});

test.for<[string, string[]]>([
  ["status = closed", [DONE]],
  ["status != closed AND priority <= P1", [LOGIN, COOKIE]],
  ["type = bug OR (type = task AND NOT status = open)", [LOGIN, DONE]],
  ["any(type, bug, epic)", [LOGIN, EPIC]],
  ["title ~ FORM", [LOGIN, DOCS]],
  ["form safari", [LOGIN]],
  ['"cookie key"', [COOKIE]],
  ["label(ui)", [LOGIN]],
  ["labels ~ auth", [LOGIN, COOKIE]],
  ["points >= 3 AND sprint = s1", [LOGIN]],
  [`parent = ${EPIC}`, [LOGIN]],
  [`epic = ${EPIC}`, [LOGIN, COOKIE]],
  [`descendant_of(${EPIC})`, [LOGIN, COOKIE]],
  ["has_open_deps()", [COOKIE]],
  ["is(open) AND is_ready()", [DOCS, EPIC]],
  ["log.message ~ keepalive", [LOGIN]],
  ["handoff.remaining ~ newer", [LOGIN]],
  ["handoff.remaining ~ older", []],
  ["created >= -7d", []],
  ["is(open) sort:-created", [DOCS, COOKIE, EPIC]],
  ['updated >= "2026-03-04T23:00:00Z"', [DOCS, DONE]],
  ['updated >= "2026-03-05T00:00:00Z" OR has_open_deps() sort:-updated', [DONE, COOKIE]],
])("TDQ %s", async ([tdq, expected], { serve }) => {
  expect(await serve.query(tdq)).toEqual(expected);
});

test.for(["status =", "colour = red", "status = sleeping", "stale(14)", "(type = bug"])(
  "TDQ %s is an error",
  async (tdq, { serve }) => {
    const reply = await serve.send("GET", `/issues?${new URLSearchParams({ search_mode: "tdq", search: tdq })}`);
    expect(outcome(reply)).toBe("400 validation_error");
  },
);

test("stats count closed issues but not deleted ones, and labels are listed once", async ({ serve }) => {
  const stats = await serve.data(z.object({ total: z.number(), by_status: z.unknown() }), "GET", "/stats");
  expect(stats).toEqual({ total: 5, by_status: { open: 3, in_progress: 1, closed: 1 } });
  expect((await serve.send("GET", "/labels")).data).toMatchObject({ labels: ["auth", "ui"] });
});
