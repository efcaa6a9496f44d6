import { expect } from "vitest";
import { gate } from "#test/support/gate.ts";
import { FaultProxy } from "#test/support/proxy.ts";
import { test } from "#test/support/vitest.ts";
import { watch } from "./support.ts";

test("a release frees only the claim that the user saw, says why, and reports a halfway end", async ({ project }) => {
  const [id = ""] = await project.seed([{ status: "in_progress", implementer_session: "ses_5eed00" }]);
  const proxy = await FaultProxy.start(project);
  const { dashboard, issue } = await watch(project);
  const release = (body: object) => dashboard.request("POST", `${issue(id)}/release`, body);

  const { body } = await release({ holder: "ses_5eed00", reason: "Silent for a day" });
  expect(body.detail.issue).toMatchObject({ status: "open", implementer_session: null });
  expect(await project.td("show", id)).toMatch(/Not a real blocker.*Released from td-tower.*Silent for a day/s);

  const holder = (await project.json("start", id)).issue.implementer_session;
  expect((await release({ holder: "ses_5eed00" })).body.error.code).toBe("changed");
  expect((await project.json("show", id)).status).toBe("in_progress");

  proxy.inject(/^POST .*\/unblock$/, { status: 409, message: "Not now" });
  expect((await release({ holder })).body.error.message).toMatch(/ended halfway.*Not now/);
  expect((await project.json("show", id)).status).toBe("blocked");
});

test.for([
  ["release", "POST", "/release", (holder: string) => ({ holder })],
  ["close", "POST", "/transitions/close", (holder: string) => ({ seen: { status: "in_progress", holder } })],
  ["delete", "DELETE", "", (holder: string) => ({ seen: { status: "in_progress", holder } })],
] as const)("a %s that waits its turn spares a claim made meanwhile", async ([, method, path, body], { project }) => {
  const holder = "ses_5eed00";
  const [id = "", other = ""] = await project.seed([{ status: "in_progress", implementer_session: holder }, {}]);
  const proxy = await FaultProxy.start(project);
  const { dashboard, issue } = await watch(project);
  const slow = gate();
  proxy.inject(/^POST .*comments$/, { delay: () => slow.opened });
  const commenting = dashboard.call("POST", `${issue(other)}/comments`, { text: "A slow write" });
  await expect.poll(() => proxy.requests.join()).toContain("/comments");

  const waiting = dashboard.request(method, issue(id) + path, body(holder));
  await project.td("unstart", id);
  await project.as("next").td("start", id);
  slow.open();
  await commenting;
  expect((await waiting).body.error).toMatchObject({ code: "changed", differences: ["holder"] });
  expect((await project.json("show", id)).status).toBe("in_progress");
});
