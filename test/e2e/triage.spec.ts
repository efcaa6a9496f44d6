import type { Page } from "@playwright/test";
import { expect, issueRow, issueRows, panelOf, test } from "#test/support/browser.ts";
import type { ScratchProject } from "#test/support/project.ts";
import { FaultProxy } from "#test/support/proxy.ts";
import { stored, storedIssues } from "#test/support/stored.ts";
import { hold, pick, press } from "./editing-support.ts";

async function runCommand(page: Page, typed: string): Promise<void> {
  await press(page, "Control+k");
  await pick(page, typed);
}

const labelled = async (project: ScratchProject, label: string) =>
  (await storedIssues(project)).filter(({ labels }) => labels.includes(label)).length;

test("20 issues are triaged in under 60 keystrokes, on one page", async ({ page, project, open }) => {
  const [epic = ""] = await project.seed([{ type: "epic", title: "Importer", status: "closed" }]);
  const ids = await project.seed(Array.from({ length: 20 }, () => ({})));
  const { origin } = await open(project);
  await page.goto(`${origin}/issues`);
  await expect(issueRows(page)).toHaveCount(20);
  const visited: string[] = [];
  page.on("framenavigated", (frame) => visited.push(frame.url()));
  let keystrokes = 0;
  const strike = (...keys: string[]) => {
    keystrokes += keys.length;
    return press(page, ...keys);
  };
  /** Types on without waiting for the list, as a practised user does. */
  async function choose(key: string, text: string): Promise<void> {
    await strike(key);
    await page.keyboard.type(text);
    await strike("Enter");
  }

  // Each issue gets its own priority, which would move its row, and the last four become bugs in an epic.
  const priorityOf = (index: number) => "0413"[index % 4] ?? "";
  for (let index = 0; index < 16; index++) await strike("j", priorityOf(index));
  await strike("j", "J", "J", "J");
  await choose("t", "bug");
  await choose("e", "import");
  await strike("1", "Control+a");
  await choose("l", "triaged, next up");

  const expected = ids.map((id, index) => ({
    id,
    status: "open",
    labels: ["triaged", "next up"],
    ...(index < 16
      ? { priority: `P${priorityOf(index)}`, type: "task" }
      : { priority: "P1", type: "bug", parent_id: epic }),
  }));
  await expect(page.getByText("Changed the labels of 20 issues.")).toBeVisible();
  const issues = await storedIssues(project);
  expect(ids.map((id) => issues.find((issue) => issue.id === id))).toMatchObject(expected);
  expect(keystrokes).toBeLessThan(60);
  expect(visited).toEqual([]);
});

test("a bulk edit across projects accounts for each refusal, and is undone", async ({ page, sandbox, open }) => {
  const [one, two] = await Promise.all([sandbox.project("one"), sandbox.project("two")]);
  const many = Array.from({ length: 12 }, (_, index) => ({ id: `td-b000${index + 10}` }));
  const [first = "", second = ""] = await one.seed(many);
  await two.seed(many);
  const proxy = await FaultProxy.start(one);
  const { origin } = await open(one, two);
  await page.goto(`${origin}/issues`);
  await expect(page.getByRole("button", { name: "Open 24" }).first()).toBeVisible();
  const priorities = async (project: ScratchProject) =>
    (await storedIssues(project))
      .filter(({ priority }) => priority !== "P2")
      .map(({ id, priority }) => `${id} ${priority}`);

  const release = hold(proxy, new RegExp(`^PATCH .*${first}`));
  await press(page, "Control+a", "0");
  await expect(page.getByText("12 of 24")).toBeVisible();
  await one.td("update", second, "--priority", "P4");
  await one.td("delete", "td-b00020");
  release();
  const account = page.getByRole("dialog", { name: "2 of 24 issues not changed" });
  await expect(account.getByRole("listitem")).toHaveText([
    /td-b00011.*one.*changed the priority/,
    /td-b00020.*deleted/,
  ]);
  await press(page, "Enter");
  expect([(await priorities(one)).length, (await priorities(two)).length]).toEqual([11, 12]);

  await two.td("update", first, "--priority", "P1");
  await press(page, "u");
  await expect(page.getByRole("dialog", { name: "1 of 22 issues not changed" })).toContainText(first);
  await press(page, "Escape");
  expect([await priorities(one), await priorities(two)]).toEqual([[`${second} P4`], [`${first} P1`]]);

  const resume = hold(proxy, /^PATCH/);
  await press(page, "l");
  await pick(page, "stopped");
  await expect(page.getByText("12 of 23")).toBeVisible();
  await page.getByRole("button", { name: "Stop", exact: true }).click();
  resume();
  await expect(page.getByRole("dialog", { name: "10 of 23 issues not changed" })).toContainText("You stopped");
  expect([await labelled(one, "stopped"), await labelled(two, "stopped")]).toEqual([1, 12]);
});

test("status and deletion apply to the issues that they began on", async ({ page, project, open }) => {
  const [epic = ""] = await project.seed([{ type: "epic", priority: "P4" }]);
  const [a = "", b = "", c = "", d = ""] = await project.seed([{}, {}, {}, { parent_id: epic }]);
  const { origin } = await open(project);
  await page.goto(`${origin}/issues`);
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
  await press(page, "Enter", "Control+a", "s");
  await pick(page, "review");
  await page.getByRole("dialog", { name: "Move 5 issues to In review?" }).getByRole("button", { name: "Move" }).click();
  // The epic follows its child by itself, before its own turn.
  await expect(page.getByText("Moved 5 issues to In review.")).toBeVisible();
  const statuses = Object.fromEntries((await storedIssues(project)).map(({ id, status }) => [id, status]));
  expect(statuses).toEqual(Object.fromEntries([b, c, d, epic, urgent].map((id) => [id, "in_review"])));
});

test("the palette reaches issues, actions, projects and boards, and copies the list", async ({
  page,
  context,
  sandbox,
  open,
}) => {
  const [one, two] = await Promise.all([sandbox.project("alpha"), sandbox.project("bravo")]);
  const title = '=HYPERLINK("x", "a | *b*")';
  const [formula = ""] = await one.seed([{ title, labels: ["@here", "b"], sprint: "-1+2" }]);
  const closed = Array.from({ length: 150 }, () => ({ status: "closed" }));
  const last = (await two.seed(closed)).at(-1) ?? "";
  await two.td("board", "create", "Hot spots", "--query", "priority = P0");
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(one, two);
  await expect(page.getByRole("button", { name: "Closed 150" }).first()).toBeVisible();

  await runCommand(page, `#${last.slice(3).toUpperCase()}`);
  await expect(panelOf(page).getByRole("heading", { name: last })).toBeVisible();
  await runCommand(page, "set points");
  await pick(page, "8");
  await expect.poll(() => stored(two, last)).toMatchObject({ points: 8 });

  await press(page, "Control+k");
  await page.keyboard.type("se");
  await expect(page.getByRole("option", { selected: true })).toBeInViewport({ ratio: 0.9 });
  await press(page, "Escape");
  await runCommand(page, "hot spots");
  await expect(page).toHaveURL(/\/board\?.*board=bravo/);
  await runCommand(page, "issues");
  await runCommand(page, "alpha");
  await expect(issueRows(page)).toHaveCount(1);

  async function copied(format: string): Promise<string[]> {
    await runCommand(page, `copy ${format}`);
    await expect(page.getByText(`Copied 1 issue as ${format}.`)).toBeVisible();
    return (await page.evaluate(() => navigator.clipboard.readText())).trim().split(/\r?\n/);
  }
  expect(await copied("CSV")).toEqual([
    "Project,ID,Title,Status,Priority,Type,Labels,Points,Parent,Sprint,Due,Deferred until,Waits for",
    `alpha,${formula},"'=HYPERLINK(""x"", ""a | *b*"")",Open,P2,task,"'@here, b",,,'-1+2,,,`,
  ]);
  expect((await copied("Markdown"))[2]).toBe(
    String.raw`| alpha | ${formula} | =HYPERLINK("x", "a \| \*b\*") | Open | P2 | task | @here, b |`,
  );
});
