import type { Locator, Page } from "@playwright/test";
import { expect, goToPage, issueRow, openPanel, panelOf, projectStates, test } from "#test/support/browser.ts";
import { FaultProxy } from "#test/support/proxy.ts";
import { stored, storedIssues } from "#test/support/stored.ts";
import { hold, pick, press } from "./editing-support.ts";

const button = (within: Locator, name: string | RegExp) => within.getByRole("button", { name, exact: true });
const box = (within: Locator, name: string) => within.getByRole("textbox", { name, exact: true });
const labelBox = (within: Locator) => within.getByRole("combobox", { name: "Labels" });

async function setProperty(within: Locator, name: string, typed: string): Promise<void> {
  await button(within, new RegExp(`^${name}: `)).click();
  await pick(within.page(), typed);
}

/** Composes text through an input method, whose Enter only confirms it. */
async function compose(page: Page, text: string): Promise<void> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
  await devtools.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });
  await devtools.send("Input.insertText", { text });
}

test("c creates one issue with every field, from a draft that outlives a reload", async ({ page, project, open }) => {
  const [epic = ""] = await project.seed([{ type: "epic", labels: ["Backend"] }]);
  await open(project);
  await goToPage(page, "Plan");
  const dialog = page.getByRole("dialog", { name: "New issue" });
  await page.keyboard.type("cjust x 1\n");
  await expect(dialog.getByRole("alert")).toContainText("title");
  await compose(page, "：日本語の入力を直す");
  await box(dialog, "Description").fill("Make it **bold**");
  await button(dialog, "Preview the description").click();
  await expect(dialog.getByRole("region", { name: "Preview" }).locator("strong")).toHaveText("bold");
  await box(dialog, "Acceptance criteria").fill("It works");
  await labelBox(dialog).fill("back");
  await press(page, "ArrowDown", "Enter");
  await labelBox(dialog).fill(" two words ,,never entered");
  const typed = { Priority: "1", Type: "bug", Points: "5", Sprint: "s 9", Due: "2099/3/5", Defer: "2099-01-02" };
  for (const [name, text] of Object.entries({ ...typed, Minor: "min", Parent: epic.slice(3).toUpperCase() })) {
    await setProperty(dialog, name, text);
  }

  await page.reload();
  await expect(projectStates(page, "live")).toBeVisible();
  await press(page, "c");
  await button(dialog, "Create issue").dblclick();
  await expect(page.getByText(/^Created td-/)).toBeVisible();
  expect((await storedIssues(project)).filter(({ id }) => id !== epic)).toMatchObject([
    {
      title: "just x 1：日本語の入力を直す",
      description: "Make it **bold**",
      acceptance: "It works",
      labels: ["Backend", "two words", "never entered"],
      priority: "P1",
      type: "bug",
      points: 5,
      sprint: "s 9",
      due_date: "2099-03-05",
      defer_until: "2099-01-02",
      minor: true,
      parent_id: epic,
    },
  ]);
  await press(page, "c");
  await expect(box(dialog, "Title")).toBeEmpty();
});

test("a new issue's draft stays apart from a child's, and comes back after a discard", async ({
  page,
  project,
  open,
}) => {
  const [epic = ""] = await project.seed([{ type: "epic" }]);
  await open(project);
  const dialog = page.getByRole("dialog", { name: "New issue" });
  await press(page, "c");
  await box(dialog, "Title").fill("A thought for another day");
  await press(page, "Escape");

  await button(await openPanel(page, epic), "Add child").click();
  await expect(box(dialog, "Title")).toBeEmpty();
  await box(dialog, "Title").fill("A false start");
  await button(dialog, "Discard draft").click();
  await box(dialog, "Title").fill("The child that was meant");
  await button(dialog, "Sprint: none").click();
  await dialog.getByPlaceholder("Sprint…").fill("Sprint 12");
  await press(page, "ControlOrMeta+Enter");
  await expect(button(dialog, "Sprint: Sprint 12")).toBeVisible();
  await button(dialog, "Create issue").click();
  await expect(dialog).toBeHidden();
  expect((await storedIssues(project)).filter(({ id }) => id !== epic)).toMatchObject([
    { title: "The child that was meant", parent_id: epic, sprint: "Sprint 12" },
  ]);

  await press(page, "c");
  await button(dialog, "Discard draft").click();
  await button(dialog, "Bring back").click();
  await expect(box(dialog, "Title")).toHaveValue("A thought for another day");
});

test("typing is neither lost nor taken for shortcuts when an agent deletes the issue", async ({
  page,
  project,
  open,
}) => {
  const [id = ""] = await project.seed([{}, {}]);
  await open(project);
  const panel = await openPanel(page, id);
  await box(panel, "Comment").fill("Half a thought");
  await labelBox(panel).fill("on");
  await project.td("delete", id);
  await expect(labelBox(panel)).toBeHidden();
  await page.keyboard.type("ce?");
  await expect(page.getByText("Press Esc to use shortcuts again")).toBeVisible();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(box(panel, "Comment")).toHaveValue("Half a thought");
  await press(page, "Escape", "?");
  await expect(page.getByRole("dialog")).toBeVisible();
});

test("edits in the panel leave an agent's work, and the user's text, intact", async ({ page, project, open }) => {
  const [id = "", other = ""] = await project.seed([
    { description: "First", labels: ["old"], due_date: "2099-01-01" },
    {},
  ]);
  await open(project);
  const panel = await openPanel(page, id);
  await labelBox(panel).fill("mine");
  await box(panel, "Comment").fill("Half a thought");
  await press(page, "Escape", "D");
  await page.keyboard.type(", c x 0 # u");

  await project.td("start", id);
  await project.td("update", id, "--description", "The agent's", "--labels", "old,theirs");
  await project.td("review", id);
  await expect(panel.getByText("In review", { exact: true })).toBeVisible();
  await expect(panel.getByRole("region", { name: "Description" })).toContainText(/Theirs:\s*The agent's/);
  await expect(box(panel, "Description")).toBeFocused();
  await press(page, "Control+Enter");

  await openPanel(page, other);
  await page.goBack();
  await page.reload();
  await expect(box(panel, "Description")).toHaveValue("First, c x 0 # u");
  await expect(box(panel, "Comment")).toHaveValue("Half a thought");
  await labelBox(panel).press("Enter");
  await button(panel, "Remove label old").click();
  await setProperty(panel, "Priority", "P0");
  await setProperty(panel, "Due", "no date");
  const merged = { status: "in_review", priority: "P0", labels: ["theirs", "mine"], due_date: null };
  await expect.poll(() => stored(project, id)).toMatchObject({ ...merged, description: "The agent's" });

  await button(panel, "Replace with mine").click();
  await expect.poll(() => stored(project, id)).toMatchObject({ ...merged, description: "First, c x 0 # u" });
  await button(panel, "Approve").click();
  await expect(button(panel, "Reopen")).toBeVisible();
});

test("a write shows before td answers, and a refusal takes it back with the reason", async ({
  page,
  project,
  open,
}) => {
  const [id = "", next = ""] = await project.seed([{ title: "The first title", priority: "P1" }, { priority: "P3" }]);
  const proxy = await FaultProxy.start(project);
  await open(project);
  const panel = await openPanel(page, id);

  let release = hold(proxy, /^PATCH/);
  const nextFrame = await page.evaluateHandle(() => ({
    row: new Promise((resolve) => {
      const read = () => resolve(document.querySelector("main a[aria-current]")?.textContent);
      addEventListener("keydown", () => requestAnimationFrame(read), { once: true });
    }),
  }));
  await press(page, "0");
  expect(await nextFrame.evaluate(({ row }) => row)).toContain("P0");
  await press(page, "T");
  await compose(page, "、改");
  await expect(box(panel, "Title")).toHaveValue("The first title、改");
  await press(page, "Enter");
  await expect(panel.getByRole("heading", { name: "The first title、改" })).toBeVisible();
  await button(panel, "Add dependency").click();
  await pick(page, next);
  await expect(panel.getByRole("region", { name: "Waits for" })).toContainText(next);
  release();
  const saved = { title: "The first title、改", priority: "P0", dependencies: [next] };
  await expect.poll(() => stored(project, id)).toMatchObject(saved);

  proxy.inject(/^PATCH/, { status: 400, message: "Not today" });
  await setProperty(panel, "Type", "bug");
  await expect(panel.getByRole("alert")).toHaveText("Not today");
  await expect(button(panel, "Type: Task")).toBeVisible();

  release = hold(proxy, /^PATCH/);
  await press(page, "T", "Control+a");
  await page.keyboard.type("Short\nj");
  await expect(panel.locator("header")).toContainText(next);
  release();
  await expect(page.getByText(`${id}:`)).toContainText("title");
  await expect(issueRow(page, id)).toContainText(saved.title);
  await press(page, "k");
  await expect(box(panel, "Title")).toHaveValue("Short");
  await button(panel, "Cancel").click();

  await press(page, "A");
  const long = `${"é".repeat(99)}\n`.repeat(5100);
  await box(panel, "Acceptance criteria").evaluate((area: HTMLTextAreaElement, text) => {
    area.setRangeText(text);
    area.dispatchEvent(new Event("input", { bubbles: true }));
  }, long);
  await button(panel, "Save").click();
  await expect(panel.getByRole("region", { name: "Acceptance criteria" }).getByRole("alert")).toContainText("1 MB");
  expect((await box(panel, "Acceptance criteria").inputValue()) === long).toBe(true);
  expect(await stored(project, id)).toMatchObject({ ...saved, type: "task", acceptance: "" });
});

test("cycles are refused or survived, and voiding an approval is asked about", async ({ page, project, open }) => {
  const [top, ring, approved] = ["td-c00001", "td-c00002", "td-c00003"];
  await project.seed([
    { id: top, type: "epic", priority: "P1" },
    { id: ring, parent_id: "td-c0000f" },
    { id: "td-c0000f", parent_id: ring },
    { id: approved, parent_id: top, status: "in_review", dependsOn: [ring] },
  ]);
  await project.as("reviewer").td("approve", approved, "--record-only", "--reason", "Read it all");
  await open(project);
  const panel = panelOf(page);

  await openPanel(page, `Seeded issue ${ring}`);
  await expect(panel.getByRole("region", { name: "Children" })).toContainText("td-c0000f");
  await button(panel, "Focus").click();
  await expect(page.getByText(`Focused ${ring}.`)).toBeVisible();
  await setProperty(panel, "Parent", "no parent");
  await expect.poll(() => stored(project, ring)).toMatchObject({ parent_id: null });

  await issueRow(page, "P1").click();
  await expect(panel.getByRole("heading", { name: top })).toBeVisible();
  await setProperty(panel, "Parent", approved);
  await expect(panel.getByRole("alert")).toContainText(`${approved} is below ${top}`);
  await expect(button(panel, "Parent: none")).toBeVisible();

  await openPanel(page, approved);
  const question = page.getByRole("dialog", { name: "Void the recorded approval?" });
  await press(page, "0");
  await button(question, "Cancel").click();
  await expect(button(panel, "Priority: P2")).toBeVisible();
  await expect(panel).toContainText("An approval is recorded");
  await button(panel, `Remove ${ring} from Waits for`).click();
  await button(question, "Change anyway").click();
  await expect(panel).not.toContainText("An approval is recorded");
  expect(await stored(project, approved)).toMatchObject({ priority: "P2", dependencies: [] });
  expect((await stored(project, top)).parent_id).toBeNull();
});
