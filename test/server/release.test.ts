import { expect } from "vitest";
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
