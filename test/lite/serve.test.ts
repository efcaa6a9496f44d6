import { once } from "node:events";
import { get, type IncomingMessage } from "node:http";
import { expect } from "vitest";
import { outcome, test } from "#test/contract/served.ts";
import { Serve, TOKEN } from "#test/support/serve.ts";
import { refusal } from "./support.ts";

/** The connection always goes to the test's own server; only the headers name other places. */
async function answer({ port }: Serve, path: string, headers: Record<string, string>): Promise<IncomingMessage> {
  const request = get({ host: "127.0.0.1", port, path, headers: { authorization: `Bearer ${TOKEN}`, ...headers } });
  const [response] = await once(request, "response");
  return response.destroy();
}

test("foreign hosts and origins are refused on every kind of route", async ({ serve }) => {
  const foreign: Array<Record<string, string>> = [
    { host: "example.invalid" },
    { host: `127.0.0.1.example.invalid:${serve.port}` },
    { origin: "https://example.invalid" },
    { origin: "http://127.0.0.1:1" },
    { origin: "null" },
  ];
  for (const path of ["/health", "/v1/issues", "/v1/events"]) {
    for (const headers of foreign) expect((await answer(serve, path, headers)).statusCode, path).toBe(403);
    const forwarded = { host: "localhost:9000", origin: "http://localhost:9000" };
    expect((await answer(serve, path, forwarded)).statusCode, path).toBe(200);
  }
  const body = JSON.stringify({ title: "Posted by a page elsewhere" });
  await serve.fetch("/v1/issues", { method: "POST", body, headers: { origin: "https://example.invalid" } });
  expect(await serve.query('"Posted by a page"')).toEqual([]);
});

test("it listens on loopback only, lets in the one origin of --cors, and has stats without issues", async ({
  project: { sandbox },
}) => {
  const project = await sandbox.project("empty");
  expect(await refusal(project, "serve", "--addr", "0.0.0.0")).toContain("loopback only");
  const serve = await Serve.start(project, ["--cors", "http://localhost:5173"], {
    env: { TD_SESSION_ID: "inherited" },
  });
  const allowed = await answer(serve, "/v1/issues", { origin: "http://localhost:5173" });
  expect([allowed.statusCode, allowed.headers["access-control-allow-origin"]]).toEqual([200, "http://localhost:5173"]);
  expect((await answer(serve, "/v1/issues", { origin: "http://localhost:5174" })).statusCode).toBe(403);
  expect((await serve.send("GET", "/stats")).data).toMatchObject({ total: 0, completion_rate: 0 });

  await serve.activity();
  expect((await serve.send("GET", "/sessions")).data).not.toMatchObject({
    sessions: expect.arrayContaining([expect.objectContaining({ agent_type: "explicit_inherited" })]),
  });
});

test("create stores a sprint", async ({ serve }) => {
  expect((await serve.issue(await serve.create({ sprint: "s1" }))).sprint).toBe("s1");
});

test("parent cycles are refused", async ({ serve }) => {
  const parent = await serve.create();
  const child = await serve.create({ parent_id: parent });
  for (const id of [parent, child]) {
    expect(outcome(await serve.send("PATCH", `/issues/${id}`, { parent_id: child }))).toBe("400 validation_error");
  }
});

test("issues freed by an epic that closed by itself are in the reply", async ({ serve }) => {
  const [epic, waiting] = [await serve.create({ type: "epic" }), await serve.create()];
  await serve.send("POST", `/issues/${waiting}/dependencies`, { depends_on: epic });
  await serve.move(waiting, "block");
  const { cascades } = await serve.move(await serve.create({ parent_id: epic }), "close");
  expect(cascades.auto_unblocked).toMatchObject([{ id: waiting }]);
});

test("a board with an unknown field is refused", async ({ serve }) => {
  const reply = await serve.send("POST", "/boards", { name: "Red", query: "colour = red" });
  expect(reply.error?.details?.fields).toEqual([{ field: "query", message: expect.stringContaining("colour") }]);
});

test("a change is announced with a refresh before any ping carries its token", async ({ project: { sandbox } }) => {
  const project = await sandbox.project("slow");
  const serve = await Serve.start(project, ["--interval", "1h"]);
  const events = await serve.events();
  await project.create("Written between two polls");
  // A new stream begins with a ping.
  await serve.events();
  await expect.poll(() => events.at(-1)).toEqual({ type: "refresh", token: await serve.token() });
});

test("times from different zones keep their order", async ({ project, serve }) => {
  const logs = [
    { message: "First", timestamp: "2026-01-31T18:00:00+09:00" },
    { message: "Second", timestamp: "2026-01-31T10:00:00Z" },
  ];
  const [id = ""] = await project.seed([{ logs: logs.toReversed() }]);
  expect((await serve.detail(id)).logs).toMatchObject(logs);
});

test("list filters take commas and any case, and % is no wildcard", async ({ serve }) => {
  const id = await serve.create({ title: "Reach 100% of the wombats", priority: "P0", labels: ["wombat"] });
  await serve.create({ title: "Reach 1000 of the wombats", labels: ["wombat"] });
  expect((await serve.list("labels=wombat&priority=p0,P1")).issues).toMatchObject([{ id }]);
  expect((await serve.list({ search: "100% of", search_mode: "text" })).issues).toMatchObject([{ id }]);
  expect(await serve.query("label(wombat) priority = (P0, P1)")).toEqual([id]);
  expect(outcome(await serve.send("GET", "/issues?search_mode=tdq&search=dep.blocks=x"))).toBe("400 validation_error");
});

test("TDQ and list -n 0 reach past 10,000 issues", async ({ project: { sandbox } }) => {
  const project = await sandbox.project("large");
  await project.seed([...Array(10_000).fill({}), { title: "The last of the quokkas", priority: "P4" }]);
  expect(await project.td("query", "quokkas", "-o", "count")).toBe("1\n");
  expect(await project.td("query", "is(open)", "-o", "count")).toBe("10001\n");
  expect((await project.td("list", "-n", "0")).trim().split("\n")).toHaveLength(10_001);
});
