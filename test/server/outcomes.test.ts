import { outcomePath } from "#shared/protocol.ts";
import { startDashboard } from "#test/support/dashboard.ts";
import type { ScratchProject } from "#test/support/project.ts";
import { FaultProxy } from "#test/support/proxy.ts";
import { test } from "#test/support/vitest.ts";
import { watch } from "./support.ts";

/** What is said of a write whose answer was lost. */

/** A dashboard that remembers no write, and so must look in td. */
async function restarted(project: ScratchProject) {
  const dashboard = await startDashboard(project.sandbox, []);
  await (await dashboard.connect()).ready();
  const ask = async (method: string, path: string, body: object) =>
    (await dashboard.request("POST", `${outcomePath(method, path)}?ago=600000`, body)).body;
  return { dashboard, ask };
}

test.concurrent("an undo that is found after a restart takes back only what the edit changed", async ({
  project,
  expect,
}) => {
  const [id = ""] = await project.seed([{ labels: ["had", "dropped"], priority: "P1", description: "Before" }]);
  const first = await watch(project);
  const edit = {
    set: { priority: "P1", description: "After" },
    was: { priority: "P2", description: "Before" },
    addLabels: ["had", "new"],
    removeLabels: ["dropped", "never-had"],
  };
  await first.dashboard.call("PATCH", first.issue(id), edit);
  await first.dashboard.stop();

  const { dashboard, ask } = await restarted(project);
  await dashboard.call("PATCH", first.issue(id), (await ask("PATCH", first.issue(id), edit)).undo);
  expect(await project.json("show", id)).toMatchObject({
    labels: ["had", "dropped"],
    priority: "P1",
    description: "Before",
  });
});

test.concurrent("an edit that only an agent made has nothing to undo", async ({ project, expect }) => {
  const [id = ""] = await project.seed([{}]);
  const { dashboard, issue } = await watch(project);
  await dashboard.stop();
  await project.td("update", id, "--labels", "theirs");
  const { ask } = await restarted(project);
  expect((await ask("PATCH", issue(id), { addLabels: ["theirs"] })).undo).toBeNull();
});

test.concurrent("a move that never arrived is not taken for saved when an agent made the same", async ({
  project,
  expect,
}) => {
  const [id = ""] = await project.seed([{}]);
  const { dashboard, issue } = await watch(project);
  await dashboard.stop();
  await project.td("start", id);
  const { ask } = await restarted(project);
  for (const reason of [undefined, "Mine now"]) {
    const { error } = await ask("POST", `${issue(id)}/transitions/start`, { seen: { status: "open" }, reason });
    expect(error).toMatchObject({ code: "offline", nothingSaved: true });
  }
});

test.concurrent("a move that td never heard is not taken for saved when an agent made the same", async ({
  project,
  expect,
}) => {
  const [id = ""] = await project.seed([{}]);
  const proxy = await FaultProxy.start(project);
  const { move } = await watch(project);
  proxy.inject(/^POST/, { loseAfter: () => project.td("start", id) });
  expect((await move(id, "start")).body.error).toMatchObject({ code: "offline", nothingSaved: true });
});

test.concurrent("a move that td made without logging it is saved, and its reason is not", async ({
  project,
  expect,
}) => {
  const [id = ""] = await project.seed([{}]);
  const { dashboard, issue, move } = await watch(project);
  await move(id, "block", { reason: "Logged in other words" });
  await dashboard.stop();
  const { ask } = await restarted(project);
  const block = (reason?: string) =>
    ask("POST", `${issue(id)}/transitions/block`, { seen: { status: "open" }, reason });
  expect((await block()).detail.issue.status).toBe("blocked");
  expect((await block("No key")).error.code).toBe("partly_saved");
});
