import { expect, issueRow, issueRows, test } from "#test/support/browser.ts";
import type { ScratchProject } from "#test/support/project.ts";
import { FaultProxy } from "#test/support/proxy.ts";
import { storedIssues } from "#test/support/stored.ts";
import { hold, pick, press } from "./editing-support.ts";

async function issuesIn(project: ScratchProject, ids: string[]) {
  const issues = await storedIssues(project);
  return ids.map((id) => issues.find((issue) => issue.id === id));
}

const priorities = async (project: ScratchProject, ids: string[]) =>
  (await issuesIn(project, ids)).map((issue) => issue?.priority).join(" ");

test("a row keeps its place while its priority is set, so j works down the list", async ({ page, project, open }) => {
  const ids = await project.seed([{}, {}, {}, {}]);
  await open(project);
  await expect(issueRows(page)).toHaveCount(4);
  await page.keyboard.type("j4j0j3j1");
  await expect.poll(() => priorities(project, ids)).toBe("P4 P0 P3 P1");
});

test("a selection's fields are set by typing on, without waiting for a list", async ({ page, project, open }) => {
  const [epic = "", ...ids] = await project.seed([{ type: "epic", title: "Importer", priority: "P4" }, {}, {}, {}]);
  await open(project);
  await expect(issueRows(page)).toHaveCount(4);
  await page.keyboard.type("jjJtbug\neimport\nltriaged, next up\n");
  const changed = { type: "bug", parent_id: epic, labels: ["triaged", "next up"] };
  await expect.poll(() => issuesIn(project, ids)).toMatchObject([{ type: "task", labels: [] }, changed, changed]);
});

test("a bulk edit across projects accounts for each refusal", async ({ page, sandbox, open }) => {
  const [one, two] = await Promise.all([sandbox.project("one"), sandbox.project("two")]);
  const ids = ["td-b00001", "td-b00002", "td-b00003"] as const;
  await Promise.all([one, two].map((project) => project.seed(ids.map((id) => ({ id })))));
  const proxy = await FaultProxy.start(one);
  await open(one, two);
  await expect(issueRows(page)).toHaveCount(6);

  const release = hold(proxy, /^PATCH/);
  await press(page, "Control+a", "0");
  await expect(page.getByText("3 of 6")).toBeVisible();
  await one.td("update", ids[1], "--priority", "P4");
  await one.td("delete", ids[2]);
  release();
  await expect(page.getByRole("dialog", { name: "2 of 6 issues not changed" }).getByRole("listitem")).toHaveText([
    /td-b00002.*one.*changed the priority/,
    /td-b00003.*deleted/,
  ]);
  expect([await priorities(one, ids.slice(0, 2)), await priorities(two, [...ids])]).toEqual(["P0 P4", "P0 P0 P0"]);
});

test("undo takes back a bulk edit, but not where an agent has written since", async ({ page, project, open }) => {
  const ids = await project.seed([{}, {}, {}]);
  const [first = ""] = ids;
  await open(project);
  await expect(issueRows(page)).toHaveCount(3);
  await press(page, "Control+a", "0");
  await expect(page.getByText("Changed the priority of 3 issues.")).toBeVisible();
  await project.td("update", first, "--priority", "P1");
  await press(page, "u");
  await expect(page.getByRole("dialog", { name: "1 of 3 issues not changed" })).toContainText(first);
  expect(await priorities(project, ids)).toBe("P1 P2 P2");
});

test("a bulk edit that is stopped leaves the rest alone", async ({ page, project, open }) => {
  const ids = await project.seed([{}, {}, {}]);
  const proxy = await FaultProxy.start(project);
  await open(project);
  await expect(issueRows(page)).toHaveCount(3);
  const release = hold(proxy, /^PATCH/);
  await press(page, "Control+a", "0");
  await page.getByRole("button", { name: "Stop", exact: true }).click();
  release();
  await expect(page.getByRole("dialog", { name: "2 of 3 issues not changed" })).toContainText("You stopped");
  expect(await priorities(project, ids)).toBe("P0 P2 P2");
});

test("a deletion applies to the issues that it began on, as they were", async ({ page, project, open }) => {
  const [a = "", b = "", c = ""] = await project.seed([{}, {}, {}]);
  await open(project);
  await page.getByRole("checkbox", { name: `Select ${a}` }).check();
  await issueRow(page, c).click({ modifiers: ["Shift"] });
  await press(page, "j", "j", "x", "#");
  const question = page.getByRole("dialog", { name: "Delete 2 issues?" });
  await expect(question).toBeVisible();

  const urgent = await project.create("Arrives above all the others", "--priority", "P0");
  await project.td("start", c);
  await expect(page.locator("main")).toContainText(/In progress 1/);
  await question.getByRole("button", { name: "Delete" }).click();
  await expect(page.getByRole("dialog", { name: "1 of 2 issues not changed" })).toContainText(c);
  expect((await storedIssues(project)).map(({ id }) => id).sort()).toEqual([b, c, urgent].sort());
});

test("a bulk move counts an epic that has followed its child before its own turn", async ({ page, project, open }) => {
  const epic = "td-e91c00";
  const ids = await project.seed([{ parent_id: epic }, { id: epic, type: "epic", priority: "P4" }]);
  await open(project);
  await expect(issueRows(page)).toHaveCount(2);
  await press(page, "Control+a", "s");
  await pick(page, "review");
  await page.getByRole("dialog", { name: "Move 2 issues to In review?" }).getByRole("button", { name: "Move" }).click();
  await expect(page.getByText("Moved 2 issues to In review.")).toBeVisible();
  expect(await issuesIn(project, ids)).toMatchObject([{ status: "in_review" }, { status: "in_review" }]);
});
