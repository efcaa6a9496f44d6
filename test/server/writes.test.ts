import { expect } from "vitest";
import { test } from "#test/support/vitest.ts";
import { watch } from "./support.ts";

test("an approval covers only what the user saw", async ({ project }) => {
  const { dashboard, tab, issue, row } = await watch(project);
  const id = await project.submit("Work that changes under review");
  await tab.until(() => row(id)?.status === "in_review");
  const first = await dashboard.call("GET", issue(id));
  await project.td("handoff", id, "--done", "Something else entirely");

  const refused = await dashboard.request("POST", `${issue(id)}/transitions/approve`, { seen: first.seen });
  expect(refused.body.error).toMatchObject({ code: "changed", differences: ["handoff"] });
  expect((await project.json("show", id)).status).toBe("in_review");

  const second = await dashboard.call("GET", issue(id));
  await dashboard.call("POST", `${issue(id)}/transitions/approve`, { seen: second.seen });
  expect(row(id)?.status).toBe("closed");
  expect((await project.json("show", id)).status).toBe("closed");
});
