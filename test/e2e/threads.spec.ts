import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import {
  approveByKey,
  expect,
  goToPage,
  openItem,
  openPanel,
  projectStates,
  statusOf,
  test,
} from "#test/support/browser.ts";
import { startDashboard } from "#test/support/dashboard.ts";
import type { ScratchProject } from "#test/support/project.ts";
import {
  code,
  lineAbove,
  marksOf,
  numberBeside,
  region,
  reject,
  remarkOn,
  rowWith,
  shownByTd,
  showThread,
  submitWork,
  typeRemark,
} from "./threads-support.ts";

const CART = { 10: "const price = 0.1 + 0.2;", 11: "const tax = price * 19;", 30: "retry(forever);", 31: "log(card);" };
const BASE = { "src/cart.ts": code("cart", 40) };
const WORK = { "src/cart.ts": code("cart", 40, CART), "src/pay.ts": code("pay", 6) };

async function resubmit(project: ScratchProject, id: string, files: Record<string, string> = {}): Promise<void> {
  await project.td("start", id);
  await project.commit("More", files);
  await project.td("review", id);
}

async function seriousFindings(page: Page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  return violations.filter(({ impact }) => impact === "serious" || impact === "critical");
}

test("five remarks reach the agent, and the next round says what became of each, even with no stored state", async ({
  page,
  project,
  sandbox,
  open,
}) => {
  const id = await submitWork(project, BASE, WORK);
  const dashboard = await open(project);
  await openItem(page, dashboard, project, id);
  await remarkOn(page, "0.1 + 0.2", "Count in cents");
  await remarkOn(page, "price * 19", "That is 1900%");
  await numberBeside(page, "retry(forever)").dragTo(numberBeside(page, "log(card)"));
  await typeRemark(page, "Why both?");
  await remarkOn(page, "pay3 =", "Check for null first");
  await remarkOn(page, "pay6 =", "Unused");
  await reject(page);

  const shown = await shownByTd(project, id);
  expect(shown).toContain("1. src/cart.ts:10\n> const price = 0.1 + 0.2;\nCount in cents\n2. src/cart.ts:11\n");
  expect(shown).toContain("3. src/cart.ts:30-31\n> retry(forever);\n> log(card);\nWhy both?\n4. src/pay.ts:3\n");
  const [, command] = /Reply to each number with: (\S+ comment \S+) "#1/.exec(shown) ?? [];
  expect(command).toBe(`${project.tracker.kind} comment ${id}`);

  await project.td("start", id);
  await project.commit("Fix", {
    "src/cart.ts": code("cart", 40, { ...CART, 10: "const price = 30;" }),
    "src/pay.ts": code("pay", 6, { 3: "if (!card) return;\nconst pay3 = 3;" }),
  });
  await project.td("comment", id, "#3 The bank asks for both");
  await project.git("checkout", "--quiet", "main");
  await project.commit("Someone else's header (td-ffffff)", { "src/cart.ts": code("header", 5) + BASE["src/cart.ts"] });
  await project.git("rebase", "--quiet", "main", "topic");
  await project.td("review", id);

  const expected = [
    ["Code changed here", "const price = 30;"],
    ["Untouched", "const tax = price * 19;"],
    ["Replied to", "log(card);"],
    ["Code changed here", "const pay3 = 3;"],
    ["Untouched", "const pay6 = 6;"],
  ];
  const env = { XDG_DATA_HOME: `${sandbox.path}/other-data`, XDG_STATE_HOME: `${sandbox.path}/other-state` };
  for (const fresh of [false, true]) {
    if (fresh) await dashboard.stop();
    const current = fresh ? await startDashboard(sandbox, [project.root], { env }) : dashboard;
    await page.goto(current.link);
    await expect(projectStates(page, "live")).toHaveCount(1);
    await openItem(page, current, project, id);
    await expect(page.getByRole("button", { name: "Since the last rejection" })).toHaveAttribute(
      "aria-pressed",
      "true",
    );
    await expect(rowWith(page, "header1")).toHaveCount(0);
    for (const [index, [mark = "", line = ""]] of expected.entries()) {
      await expect(marksOf(page, index + 1)).toHaveText([mark]);
      await showThread(page, index + 1);
      await expect(lineAbove(page, index + 1)).toHaveText(line);
    }
    await expect(region(page, "Thread 3")).toContainText(/src\/cart.ts:35-36.*Why both\?.*The bank asks for both/s);
  }
  expect(await seriousFindings(page)).toEqual([]);
});

test("a thread is resolved or sent again, and keeps its number", async ({ page, project, open }) => {
  const id = await submitWork(project, BASE, WORK);
  const dashboard = await open(project);
  await openItem(page, dashboard, project, id);
  for (const line of ["0.1 + 0.2", "retry(forever)", "pay3 ="]) await remarkOn(page, line, `About ${line}`);
  await reject(page);
  await project.td("comment", id, "Fixed 2 and 3");
  await resubmit(project, id, { "src/cart.ts": `// New\n${WORK["src/cart.ts"]}` });
  await project.td("comment", id, "Resolved remark #2.");

  await openItem(page, dashboard, project, id);
  await expect(region(page, "Comments on this submission")).toContainText("Fixed 2 and 3");
  await region(page, "Thread 1").getByRole("button", { name: "Resolve" }).click();
  await expect(marksOf(page, 1)).toHaveText(["Resolved"]);
  await region(page, "Thread 2").getByRole("button", { name: "Send again" }).click();
  await typeRemark(page, "Three times at most");
  await page.keyboard.press("C");
  await typeRemark(page, "Add a test");
  await reject(page);
  expect(await shownByTd(project, id)).toContain(
    "2. src/cart.ts:31 (again)\n> retry(forever);\nStill open: About retry(forever)\nThree times at most\n4. Whole change\nAdd a test\n\nStill open from before: #3\n",
  );
});

test("an agent's own review becomes threads, and a reply appears under its line at once", async ({
  page,
  project,
  open,
}) => {
  const id = await submitWork(project, BASE, WORK);
  await project
    .as("reviewer")
    .td("reject", id, "--reason", "Two things.\n1. `cart.ts:20` — dead code\n2. src/pay.ts:2: rename");
  await resubmit(project, id, { "src/pay.ts": code("pay", 6, { 2: "const renamed = 2;" }) });
  await openItem(page, await open(project), project, id);
  await expect(page.getByRole("button", { name: "All its work" })).toHaveAttribute("aria-pressed", "true");
  await expect(lineAbove(page, 1)).toHaveText("const cart20 = 20;");
  await expect(marksOf(page, 1)).toHaveText(["Untouched"]);
  await expect(marksOf(page, 2)).toHaveText(["Code changed here"]);
  await project.td("comment", id, "1: The importer needs it");
  await expect(region(page, "Thread 1")).toContainText("The importer needs it");
});

test("the question before an approval names each remark's line as it is now", async ({ page, project, open }) => {
  const id = await submitWork(project, BASE, WORK);
  await project.as("reviewer").td("reject", id, "--reason", "1. src/pay.ts:2 Rename\n2. src/pay.ts:999 And this");
  await resubmit(project, id, { "src/pay.ts": `// New\n${WORK["src/pay.ts"]}` });
  await openItem(page, await open(project), project, id);
  await expect(region(page, "Thread 2")).toContainText("The file has no line 999.");
  await approveByKey(page);
  await expect(page.getByRole("dialog").locator("label")).toHaveText([
    "#1 src/pay.ts:3Rename",
    "#2 src/pay.tsAnd this",
  ]);
});

test("approving over remarks asks, and makes issues of those that are ticked", async ({ page, project, open }) => {
  const id = await submitWork(project, BASE, WORK);
  await openItem(page, await open(project), project, id);
  await remarkOn(page, "0.1 + 0.2", "Count in cents one day");
  await remarkOn(page, "pay3 =", "Nice");
  await approveByKey(page);
  await page.getByRole("dialog").getByRole("button", { name: "Cancel" }).click();
  expect(await statusOf(project, id)).toBe("in_review");

  await approveByKey(page);
  await page.getByRole("checkbox", { name: "Nice" }).uncheck();
  await page.getByRole("button", { name: "Approve and create 1 issue" }).click();
  await expect(page.getByText(/Created td-/)).toBeVisible();
  const [followUp, ...others] = await project.json("list");
  expect(others).toEqual([]);
  expect(followUp.title).toBe(`Follow up ${id}: Count in cents one day`);
  expect(followUp.description).toContain("src/cart.ts:10");
  expect(await shownByTd(project, id)).toMatch(/\[closed\].*2\. src\/pay.ts:3.*Nice/s);
  expect(await project.td("comments", id)).toContain(`Resolved remark #1. Follow-up: ${followUp.id}`);
});

test("a draft outlasts a reload, follows its line, and is sent from the panel with its new number", async ({
  page,
  project,
  open,
}) => {
  const id = await submitWork(project, BASE, WORK);
  await openItem(page, await open(project), project, id);
  await remarkOn(page, "pay3 =", "Check for null first");
  await project.commit("Late", { "src/pay.ts": code("top", 4) + WORK["src/pay.ts"] });
  await page.reload();
  await expect(region(page, "Draft on src/pay.ts:7").getByRole("textbox")).toHaveValue("Check for null first");

  await goToPage(page, "Issues");
  await (await openPanel(page, id)).getByRole("button", { name: "Reject" }).click();
  await page.getByRole("button", { name: "Send them" }).click();
  await expect.poll(() => shownByTd(project, id)).toContain("1. src/pay.ts:7\n> const pay3 = 3;\nCheck for null first");
});

test("the code holds still while a remark is being typed on it", async ({ page, project, open }) => {
  const id = await submitWork(project, BASE, WORK);
  await openItem(page, await open(project), project, id);
  await numberBeside(page, "pay3 =").click();
  await page.keyboard.type("Before");
  await project.commit("Late", { "src/pay.ts": code("top", 4) + WORK["src/pay.ts"] });
  await expect(region(page, "New since you opened this")).toContainText("src/pay.ts");
  await typeRemark(page, " and after");
  await expect(region(page, "Draft on src/pay.ts:7").getByRole("textbox")).toHaveValue("Before and after");
});

test("a range, a suggestion and a file are remarked on by keyboard, on a phone's width", async ({
  page,
  project,
  open,
}) => {
  const id = await submitWork(project, BASE, WORK);
  const dashboard = await open(project);
  await page.setViewportSize({ width: 390, height: 800 });
  await openItem(page, dashboard, project, id);
  await expect(page.getByRole("button", { name: "File tree" })).toBeVisible();
  for (const key of ["n", "ArrowDown", "ArrowDown", "Shift+ArrowDown", "c"]) await page.keyboard.press(key);
  await page.keyboard.type("Like this");
  for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
  await typeRemark(page, " // cents");
  expect(await seriousFindings(page)).toEqual([]);
  expect(await page.locator("[data-scroller]").evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
  for (const key of ["n", "]", "c"]) await page.keyboard.press(key);
  await typeRemark(page, "Needs tests");
  for (const key of ["r", "ControlOrMeta+Enter"]) await page.keyboard.press(key);
  await expect
    .poll(() => shownByTd(project, id))
    .toContain(
      "Like this\n```suggestion\nconst price = 0.1 + 0.2;\nconst tax = price * 19; // cents\n```\n2. src/pay.ts\nNeeds tests",
    );
});
