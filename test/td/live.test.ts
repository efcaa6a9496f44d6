import { watch } from "#test/server/support.ts";
import { test } from "#test/support/vitest.ts";

test("an undo, which td-lite lacks, reaches a tab", async ({ project, expect }) => {
  const { tab, row, found } = await watch(project);
  const id = await project.create("An issue that is taken back");
  await project.td("update", id, "--priority", "P0");
  await tab.until(() => row(id)?.priority === "P0");
  await project.td("undo");
  await tab.until(() => row(id)?.priority === "P2");
  const mistake = await project.create("An issue made by mistake");
  await tab.until(() => row(mistake));
  await project.td("undo");
  await tab.until(() => !row(mistake));

  const [other = ""] = await project.seed([{}]);
  await project.td("ws", "start", "errands");
  await project.td("ws", "tag", other, "--no-start");
  await project.td("ws", "log", "Walked the capybara");
  await expect.poll(() => found("capybara")).toEqual([other]);
  await project.td("ws", "untag", other);
  await expect.poll(() => found("capybara")).toEqual([]);
});
