import { expect, issueRow, openPanel, test } from "#test/support/browser.ts";
import { openDatabase } from "#test/support/database.ts";
import { stored } from "#test/support/stored.ts";
import { pick } from "./editing-support.ts";

test("typing the name of a field's empty option clears the field", async ({ page, project, open }) => {
  const [epic = ""] = await project.seed([{ type: "epic", title: "Epics have no parent" }]);
  const [id = ""] = await project.seed([{ sprint: "s1", parent_id: epic, due_date: "2099-01-01", points: 3 }]);
  await open(project);
  const panel = await openPanel(page, id);
  const typed = { Sprint: "no  Sprint ", Parent: "No parent", Due: "No date", Points: "No points" };
  for (const [name, text] of Object.entries(typed)) {
    await panel.getByRole("button", { name: `${name}: ` }).click();
    await pick(page, text);
    await expect(panel.getByRole("button", { name: `${name}: none` })).toBeVisible();
  }
  await expect.poll(() => stored(project, id)).toMatchObject({ sprint: "", parent_id: null, due_date: null });
});

test("“No parent” is no search for a parent, even where there is none to clear", async ({ page, project, open }) => {
  const [id = ""] = await project.seed([{}, { type: "epic", title: "Epics have no parent" }]);
  await open(project);
  await (await openPanel(page, id)).getByRole("button", { name: "Parent: none" }).click();
  await page.getByPlaceholder("Parent…").fill("No parent");
  await expect(page.getByRole("option", { selected: true })).toHaveText("No parent");
});

test("a date that cannot be read is shown as it is stored", async ({ page, project, open }) => {
  const [id = ""] = await project.seed([{}]);
  const database = openDatabase(project);
  database.exec("UPDATE issues SET due_date = '05/03/2027', defer_until = '31.01.2024'");
  database.close();
  await open(project);
  for (const place of [issueRow(page, id), await openPanel(page, id)]) {
    await expect(place).toContainText("Due 05/03/2027");
    await expect(place).toContainText("Deferred until 31.01.2024");
  }
});
