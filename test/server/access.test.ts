import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { API } from "#shared/api.ts";
import { challenge } from "#shared/proof.ts";
import { startDashboard, TD_TOWER } from "#test/support/dashboard.ts";
import { startImpostor } from "#test/support/impostor.ts";
import { FaultProxy } from "#test/support/proxy.ts";
import { Tab } from "#test/support/tab.ts";
import { test } from "#test/support/vitest.ts";
import { watch } from "./support.ts";

const ROUTES = Object.keys(API)
  .filter((route) => route !== "GET /proof")
  .map((route) => [route.split(" ")[0] ?? "", `/api${route.split(" ")[1]}`] as const);

test.concurrent("every route and the socket need the secret, a loopback host and our own origin", async ({
  project,
  expect,
}) => {
  const [id = ""] = await project.seed([{}]);
  const { dashboard, api } = await watch(project);
  const { origin, secret, port } = dashboard;
  const strangers = [
    [401, { authorization: undefined }],
    [401, { authorization: `Bearer ${secret.slice(1)}` }],
    [403, { host: `attacker.invalid:${port}` }],
    [403, { host: `localhost.attacker.invalid:${port}` }],
    [403, { host: `127.0.0.1.attacker.invalid:${port}` }],
    [403, { origin: "http://attacker.invalid" }],
    [403, { origin: `http://127.0.0.1:${port + 1}` }],
    [403, { origin: "null" }],
  ] as const;

  for (const [status, headers] of strangers) {
    for (const [method, pattern] of [...ROUTES, ["GET", "/api/unknown"], ["GET", "/%61pi/key"]] as const) {
      const path = pattern.replace("/api/projects/:project", api).replace(/:\w+/g, id);
      expect((await dashboard.request(method, path, undefined, headers)).status, `${method} ${path}`).toBe(status);
    }
    const socket = status === 401 ? Tab.open(origin, "wrong", {}) : dashboard.connect(headers);
    await expect(socket).rejects.toThrow(String(status));
  }
  expect((await dashboard.request("GET", "/", undefined, { host: "attacker.invalid" })).status).toBe(403);

  // As through an ssh or editor forward.
  for (const host of [`localhost:${port}`, "localhost:9000", "127.0.0.1:9000", "[::1]:9000", "td.localhost"]) {
    const headers = { host, origin: `http://${host}` };
    expect((await dashboard.request("POST", `${api}/retry`, undefined, headers)).status).toBe(200);
    expect((await dashboard.connect(headers)).row(project, id)?.id).toBe(id);
  }
});

const BAD_IDS = ["../sessions", "../", "--help", "td-a?x=1", "td-a#", "td-a\0", "td-a\r\nHost: x", "/etc/hosts"];

test.concurrent("no parameter of any route reaches another of td's routes", async ({ project, expect }) => {
  const [id = ""] = await project.seed([{}]);
  const proxy = await FaultProxy.start(project);
  const { dashboard, tab, api, issue } = await watch(project);
  const good = { project: tab.info(project)?.id, board: tab.items(project, "boards")[0]?.id, name: "block" };
  // Enough for any route, so that only the parameter can be at fault.
  const body = { seen: { status: "open" }, text: "Hello", after: null, name: "Name", holder: null, was: {} };

  for (const [method, pattern] of ROUTES) {
    for (const parameter of pattern.match(/:\w+/g) ?? []) {
      for (const bad of [...BAD_IDS.map(encodeURIComponent), "%E0%A4%A"]) {
        const fill = (name: string) => (name === parameter ? bad : (Object(good)[name.slice(1)] ?? id));
        const path = pattern.replace(/:\w+/g, fill);
        const { error } = (await dashboard.request(method, path, method === "GET" ? undefined : body)).body;
        const refusal = /is not an id|not on this dashboard|not a valid URL|The name must be/;
        expect(error?.message, `${method} ${path}`).toMatch(refusal);
      }
    }
  }
  expect(proxy.requests.filter((line) => !line.startsWith("GET"))).toEqual([]);

  // Ids also come in bodies, as typed.
  for (const bad of [...BAD_IDS, "..", "\ud800"]) {
    const writes = [
      ["POST", `${api}/issues`, { title: "An issue with a bad parent", parent_id: bad }],
      ["PATCH", issue(id), { set: { parent_id: bad }, was: { parent_id: null } }],
      ["PUT", `${api}/focus`, { id: bad }],
      ["PUT", `${api}/boards/${good.board}/pins/${id}`, { after: bad }],
    ] as const;
    for (const [method, path, body] of writes) {
      const { error } = (await dashboard.request(method, path, body)).body;
      expect(error?.code, `${method} ${path} ${JSON.stringify(body)}`).toMatch(/invalid|not_found|refused|changed/);
    }
  }
  const asked = proxy.requests.map((line) => line.split(/[ ?]/)[1] ?? "");
  expect(asked.filter((path) => !/^\/health$|^\/v1\/\w+(\/\w[^/]*)?$/.test(path))).toEqual([]);
});

test.concurrent("no path or ref reaches another file or a git option", async ({ project, sandbox, expect }) => {
  await project.commit("Add files", { "CLAUDE.md": "# Rules", ".env": "PRIVATE" });
  const outside = join(sandbox.path, "outside.md");
  await writeFile(outside, "PRIVATE");
  const { dashboard, api } = await watch(project);
  const get = (path: string, query: Record<string, string>) =>
    dashboard.request("GET", `${api}/${path}?${new URLSearchParams(query)}`);

  for (const path of [outside, "../outside.md", ".env", join(project.root, ".env"), `${project.root}/../outside.md`]) {
    expect((await get("context/file", { path })).status, path).toBe(404);
  }
  expect((await get("context/file", { path: "CLAUDE.md" })).status).toBe(200);
  const head = await project.git("rev-parse", "HEAD");
  const diff = `issues/${await project.create("Work with a diff to ask for")}/diff`;
  const pair = `${head}..${head}`;
  for (const version of [`--output=${outside}`, "HEAD..HEAD", `${pair}:.env`, `${pair},--all`, `${pair}\n--all`]) {
    expect((await get(diff, { version })).status, version).toBe(400);
  }
  expect((await get(diff, { version: pair })).status).toBe(200);
  for (const path of ["/../server/td-tower.cjs", "/%2e%2e/server/td-tower.js", "/assets/..%2f..%2f..%2fpackage.json"]) {
    expect(JSON.stringify((await dashboard.request("GET", path)).body)).not.toMatch(/usr\/bin\/env|devDependencies/);
  }
});

test.concurrent("ids that an import gave odd characters do not stop a project", async ({ project, expect }) => {
  const ids = ["td-..", "td-../sessions", "td---help", "td-é ?#%"];
  await project.seed(ids.map((id) => ({ id, status: "in_progress" })));
  const { tab } = await watch(project);
  expect(
    tab
      .items(project, "rows")
      .map(({ id }) => id)
      .sort(),
  ).toEqual(ids.sort());
});

test.concurrent("oversized, deep and garbled bodies and messages are refused on every route", async ({
  project,
  expect,
}) => {
  const [id = ""] = await project.seed([{}]);
  const { dashboard, api, issue } = await watch(project);
  const deep = (depth: number) => "[".repeat(depth) + "]".repeat(depth);
  const refusals: Array<[body: string, code: string, headers?: Record<string, string>]> = [
    // Refused on its word, before any of it is read.
    ["{}", "too_large", { "content-length": "9000000", "transfer-encoding": "" }],
    [`{"text":${deep(100_000)}}`, "invalid"],
    ['{"text":"cut sho', "invalid"],
    ['{"__proto__":{"admin":true}}', "invalid"],
    ["text=hello", "invalid", { "content-type": "application/x-www-form-urlencoded" }],
  ];
  for (const [method, pattern] of ROUTES.filter(([method]) => method !== "GET")) {
    const path = pattern.replace("/api/projects/:project", api).replace(/:\w+/g, id);
    for (const [body, code, headers] of refusals) {
      const { error } = (await dashboard.request(method, path, body, headers)).body;
      expect(error?.code, `${method} ${path} ${body.slice(0, 20)}`).toBe(code);
    }
  }
  expect((await dashboard.request("GET", `${api}/search?q=${"a".repeat(20_000)}`)).status).toBe(431);

  const closings = [
    ["x".repeat(2000), 1009],
    [deep(500), 1008],
    ["{", 1008],
    ['["rows"]', 1008],
  ] as const;
  for (const [message, code] of closings) {
    const { socket } = await dashboard.connect();
    socket.send(message);
    expect((await once(socket, "close"))[0]).toBe(code);
  }
  // Brackets and quotes inside a text are no nesting.
  const text = `\\" ${deep(1000)}`;
  expect((await dashboard.call("POST", `${issue(id)}/comments`, { text })).detail.events.at(-1).text).toBe(text);
});

test.concurrent("the page needs no secret, and may load nothing from elsewhere", async ({ project, expect }) => {
  const { dashboard } = await watch(project);
  const get = (path: string) => dashboard.request("GET", path, undefined, { authorization: undefined });
  const page = await get("/issues?status=open");
  expect(page).toMatchObject({ status: 200, body: (await get("/")).body, headers: { "cache-control": "no-cache" } });
  expect(page.headers["content-security-policy"]).toMatch(/default-src 'self';.*img-src 'self' data:;/);
  expect(page.headers["content-security-policy"]).not.toMatch(/script-src|connect-src|\*|https?:/);
  const script = await get(/\/assets\/[^"]+\.js/.exec(page.body)?.[0] ?? "");
  expect(script.headers["cache-control"]).toContain("immutable");
  expect(script.headers["content-type"]).toContain("javascript");
  expect((await get("/assets/from-an-older-build.js")).status).toBe(404);
  expect((await get("/favicon.svg")).headers).toMatchObject({
    "content-type": "image/svg+xml",
    "cache-control": "no-cache",
  });
  expect((await dashboard.request("POST", "/issues")).status).toBe(404);
});

test.concurrent("the browser is opened with a ticket that works once, for the key alone", async ({
  project,
  sandbox,
  expect,
}) => {
  const { dashboard, api } = await watch(project);
  const { ticket } = await dashboard.call("POST", "/api/tickets");
  const withTicket = (method: string, path: string) =>
    dashboard.request(method, path, undefined, { authorization: `Bearer ${ticket}` });
  expect((await withTicket("POST", `${api}/retry`)).status).toBe(401);
  expect((await withTicket("GET", "/api/key")).body).toEqual({ key: dashboard.secret });
  expect((await withTicket("GET", "/api/key")).status).toBe(401);

  // Only on Linux can the browser be chosen from outside.
  if (process.platform !== "linux") return;
  const [browser, opened] = [join(sandbox.path, "bin", "browser"), join(sandbox.path, "opened")];
  await writeFile(browser, `#!/bin/sh\necho "$1" > '${opened}'\n`, { mode: 0o755 });
  await sandbox.run(TD_TOWER, { env: { BROWSER: browser } });
  await expect.poll(() => readFile(opened, "utf8")).toMatch(`${dashboard.origin}/#ticket=`);
  expect(await readFile(opened, "utf8")).not.toContain(dashboard.secret);
});

test.concurrent("a second start sends no credential to a program that has taken the port", async ({
  project,
  sandbox,
  expect,
}) => {
  const { dashboard } = await watch(project);
  const impostor = await startImpostor(sandbox, 0, dashboard.origin);
  const record = (await sandbox.run(["find", sandbox.home, "-name", `${dashboard.pid}.json`])).stdout.trim();
  await writeFile(record, JSON.stringify({ version: 1, pid: dashboard.pid, port: impostor.port }));
  const second = await startDashboard(sandbox, []);
  expect(second.output()).toContain(`Port ${impostor.port} does not know your secret`);
  expect(impostor.requests).toEqual([expect.not.stringContaining("authorization")]);
});

test.concurrent("a token is good for one run only", async ({ project, sandbox, expect }) => {
  const { dashboard } = await watch(project);
  const headers = { authorization: `Bearer ${(await challenge(dashboard.origin, dashboard.secret))?.token}` };
  expect((await dashboard.request("GET", "/api/about", undefined, headers)).status).toBe(200);
  await dashboard.stop();
  expect((await (await startDashboard(sandbox, [])).request("GET", "/api/about", undefined, headers)).status).toBe(401);
});
