import { watch } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { Serve } from "#test/support/serve.ts";
import { idsOf, test } from "./served.ts";

const LONG_AGO = "2026-01-01T00:00:00Z";
const old = { created_at: LONG_AGO, updated_at: LONG_AGO };

/** `named` is where the activity list gives the issue's id: as `issue_id`, or only inside its JSON. */
test.for([
  { command: "update ID --priority P0", updated: true, named: "issue_id" },
  { command: "start ID", updated: true, named: "issue_id" },
  { command: "handoff ID --done Everything", updated: true, named: "issue_id" },
  { command: "defer ID 2099-01-01", updated: true, named: "issue_id" },
  { command: "due ID 2099-01-01", updated: true, named: "issue_id" },
  { command: "delete ID", updated: true, named: "issue_id" },
  { command: "log ID Progress", updated: false, named: "issue_id" },
  { command: "comment ID Remark", updated: false, named: "issue_id" },
  { command: "dep add ID td-b00001", updated: false, named: "json" },
  { command: "link ID .gitignore", updated: false, named: "json" },
  { command: "board move bd-all-issues ID 1", updated: false, named: "json" },
])("td $command moves the token and shows in the activity", async ({ command, updated, named }, { project, serve }) => {
  const [id = ""] = await project.seed([old, { id: "td-b00001" }]);
  const before = await serve.token();
  await project.td(...command.replace("ID", id).split(" "));
  expect(Number(await serve.token())).toBeGreaterThan(Number(before));
  expect(Date.parse((await serve.issue(id)).updated_at) > Date.parse(LONG_AGO)).toBe(updated);
  const mentions = (await serve.activity()).map((entry) => (named === "json" ? entry.new_data : entry.issue_id));
  expect(mentions).toContainEqual(expect.stringContaining(id));
});

test("a restored issue returns to the lists as freshly updated", async ({ project, serve }) => {
  const [id = ""] = await project.seed([{ ...old, deleted_at: LONG_AGO }]);
  const before = await serve.token();
  await project.td("restore", id);
  expect(await serve.token()).not.toBe(before);
  expect(await serve.query('updated >= "2026-01-02T00:00:00Z"')).toContain(id);
});

test("reads, sessions, focus and imports leave the token alone", async ({ project, serve }) => {
  const before = await serve.token();
  const [id = ""] = await project.seed([old]);
  await project.as("newcomer").td("focus", id);
  await serve.send("PUT", "/focus", { issue_id: id });
  await serve.activity();
  expect(idsOf((await serve.list()).issues)).toContain(id);
  expect(await serve.token()).toBe(before);
});

test("the stream opens with a ping, and announces writes from the CLI and over HTTP", async ({ project, serve }) => {
  const first = await serve.token();
  const events = await serve.events();
  await expect.poll(() => events[0]).toEqual({ type: "ping", token: first });

  const id = await serve.create();
  await expect.poll(() => events).toContainEqual({ type: "refresh", token: await serve.token() });
  await project.td("log", id, "Seen at the next poll");
  await expect.poll(() => events).toContainEqual({ type: "refresh", token: await serve.token() });

  const resumed = await serve.events({ "last-event-id": first });
  await expect.poll(() => resumed).toContainEqual({ type: "refresh", token: await serve.token() });
});

test("with polling off, file notices reveal a write and an import, and reading rings none", async ({
  project: { sandbox },
}) => {
  const project = await sandbox.project("watched");
  const serve = await Serve.start(project, ["--interval", "1h"]);
  const [id = ""] = await project.seed([old]);

  // What a dashboard does: look after every notice, so that the look after the last one sees the change.
  const seen = { notices: 0, token: "", total: 0, sentinel: false };
  let looks = Promise.resolve();
  const watcher = watch(join(project.root, project.tracker.folder), (_event, name) => {
    if (name === "sentinel") seen.sentinel = true;
    if (!/^issues\.db(-journal|-wal)?$/.test(name ?? "")) return;
    seen.notices++;
    looks = looks.then(async () => {
      Object.assign(seen, { token: await serve.token(), total: (await serve.list()).total });
    });
  });
  sandbox.onDispose(() => watcher.close());

  await Promise.all([serve.token(), serve.list(), serve.detail(id), serve.send("GET", "/sessions")]);
  await project.json("show", id);
  await project.td("export");
  // Notices arrive in order, so any that the reads caused come before the sentinel's.
  await project.write({ [join(project.tracker.folder, "sentinel")]: "" });
  await expect.poll(() => seen.sentinel).toBe(true);
  expect(seen.notices).toBe(0);

  await project.td("log", id, "Written while nobody polls");
  await expect.poll(() => seen.token).toBe(await serve.token());
  await project.seed([old]);
  await expect.poll(() => seen.total).toBe(2);
  watcher.close();
  await looks;
});
