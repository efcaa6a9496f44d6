import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { expect } from "vitest";
import { ALREADY_RUNNING, WEB_SESSION_NAME } from "#shared/markers.ts";
import { sessionsSchema } from "#shared/td.ts";
import { portFilePath, readPortFile, Serve, TOKEN } from "#test/support/serve.ts";
import { test } from "#test/support/vitest.ts";

test("serve announces itself in the port file, guards /v1 with its token and refuses a rival", async ({ project }) => {
  const serve = await Serve.start(project);
  const portFile = await readFile(portFilePath(project), "utf8");
  expect(JSON.parse(portFile)).toMatchObject({
    port: serve.port,
    pid: serve.process.pid,
    started_at: expect.any(String),
    instance_id: expect.any(String),
  });

  const stranger = { headers: { authorization: "Bearer another-token" } };
  expect((await serve.fetch("/health", stranger)).status).toBe(200);
  for (const path of ["/v1/issues", "/v1/events"]) {
    const refused = await serve.fetch(path, stranger);
    expect(refused.status).toBe(401);
    expect(await refused.json()).toMatchObject({ ok: false, error: { code: "unauthorized" } });
  }
  expect((await serve.fetch("/v1/no-such-route")).status).toBe(404);

  const rival = await project.attempt(["serve", "--addr", "127.0.0.1"]);
  expect(rival.code).toBe(1);
  expect(ALREADY_RUNNING.exec(rival.stderr)?.slice(1).map(Number)).toEqual([serve.port, serve.process.pid]);
  expect(await readPortFile(project)).toEqual({ port: serve.port, pid: serve.process.pid });
  expect(serve.stderr).not.toContain(TOKEN);
});

test("SIGKILL leaves a port file that the next start replaces, and SIGTERM removes it", async ({ project }) => {
  const webSession = async (serve: Serve) => {
    const { sessions, current_session_id } = await serve.data(sessionsSchema, "GET", "/sessions");
    return sessions.find((session) => session.id === current_session_id);
  };
  const killed = await Serve.start(project);
  const before = await webSession(killed);
  await killed.stop("SIGKILL");
  expect((await readPortFile(project)).pid).toBe(killed.process.pid);

  const successor = await Serve.start(project);
  expect(await webSession(successor)).toMatchObject({ id: before?.id, name: WEB_SESSION_NAME });
  await successor.stop();
  expect(existsSync(portFilePath(project))).toBe(false);
});

test("serve fails in a folder without a tracker, and makes none", async ({ project, sandbox }) => {
  expect((await project.as("agent", { cwd: sandbox.home }).attempt(["serve"])).code).toBe(1);
  expect(existsSync(`${sandbox.home}/${project.tracker.folder}/issues.db`)).toBe(false);
});

test("--version says which tracker it is", async ({ project }) => {
  expect((await project.td("--version")).includes("td-lite")).toBe(project.tracker.kind === "td-lite");
});
