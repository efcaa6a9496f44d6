import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { ROUTES } from "#server/http/routes.ts";
import { TD_TOWER } from "#test/support/dashboard.ts";
import { Tab } from "#test/support/tab.ts";
import { test } from "#test/support/vitest.ts";
import { watch } from "./support.ts";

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

test.concurrent("no id or address reaches another route or file", async ({ project, expect }) => {
  const [id = ""] = await project.seed([{}]);
  const { dashboard, issue } = await watch(project);
  const codeOf = async (method: string, path: string) => (await dashboard.request(method, path)).body.error.code;
  for (const bad of ["..%2Fsessions", "%2E%2E%2F", "--help", `${id}%3Fx=1`, `${id}%00`, "%E0%A4%A"]) {
    expect(await codeOf("GET", issue(bad)), bad).toBe("invalid");
    expect(await codeOf("DELETE", `${issue(id)}/comments/${bad}`), bad).toBe("invalid");
  }
  expect(await codeOf("POST", `${issue(id)}/transitions/comments`)).toBe("invalid");
  expect(await codeOf("GET", `/api/projects/unknown/issues/${id}`)).toBe("not_found");
  for (const path of ["/../server/td-tower.js", "/%2e%2e/server/td-tower.js", "/assets/..%2f..%2f..%2fpackage.json"]) {
    expect(JSON.stringify((await dashboard.request("GET", path)).body)).not.toMatch(/usr\/bin\/env|devDependencies/);
  }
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
  expect((await get("/assets/from-an-older-build.js")).status).toBe(404);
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
