import { expect } from "vitest";
import { FaultProxy } from "#test/support/proxy.ts";
import { test } from "#test/support/vitest.ts";
import { watch } from "./support.ts";

test("a board is saved once, with a query that td can run, and never over another's edit", async ({ project }) => {
  const proxy = await FaultProxy.start(project);
  const { dashboard, tab, api } = await watch(project);
  const saved = () => tab.items(project, "boards").filter((board) => !board.is_builtin);

  const unknownField = await dashboard.request("POST", `${api}/boards`, { name: "Red", query: "colour = red" });
  expect(unknownField.body.error).toMatchObject({ code: "refused", message: expect.stringContaining("colour") });
  proxy.inject(/^POST \/v1\/boards$/, "lose reply");
  const was = await dashboard.call("POST", `${api}/boards`, { name: " Bugs ", query: "type = bug" });
  await tab.until(() => saved().length > 0);
  expect(saved()).toEqual([{ ...was, name: "Bugs", query: "type = bug" }]);

  const path = `${api}/boards/${was.id}`;
  await project.td("board", "edit", was.id, "--query", "type = chore");
  const stale = await dashboard.request("PATCH", path, { set: { query: "type = epic" }, was });
  expect(stale.body.error).toMatchObject({ code: "changed", message: expect.stringContaining("type = chore") });
  await dashboard.call("PATCH", path, { set: { name: "Chores" }, was });
  expect(await project.td("board", "list")).toMatch(/Chores.*type = chore/);

  await dashboard.call("DELETE", path);
  expect(await project.td("board", "list")).not.toContain("Chores");
  await tab.until(() => saved().length === 0);
});
