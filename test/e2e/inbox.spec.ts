import type { Page } from "@playwright/test";
import { expect, goToPage, openPanel, test } from "#test/support/browser.ts";

const entries = (page: Page) => page.getByRole("list", { name: "Inbox" }).getByRole("link");
const minutesAgo = (minutes: number) => new Date(Date.now() - minutes * 60_000).toISOString();

test("blockers and questions are answered where the agent will read it", async ({ page, context, project, open }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const [blocked = "", asking = ""] = await project.seed([
    { title: "Waits for a key", status: "blocked", logs: [{ type: "blocker", message: "Blocked: **Which** `key`?" }] },
    {
      title: "Has two questions",
      status: "in_progress",
      handoffs: [{ remaining: ["Indent it"], uncertain: ["Tabs?", "How wide?"] }],
    },
  ]);
  await open(project);
  await goToPage(page, "Inbox");
  await expect(entries(page)).toHaveText([/Waits for a key.*Which key\?/, /Has two questions.*Tabs\?/]);
  await page.keyboard.press("Enter");
  const boxes = page.getByRole("textbox", { name: "Your answer" });
  await expect(boxes).toHaveCount(1);
  await page.keyboard.press("r");
  await page.keyboard.type("The staging one");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(page.getByText("td does not notify a running agent")).toBeVisible();
  await expect(page.getByText(`show ${blocked}`)).toBeVisible();
  expect(await project.td("show", blocked)).toMatch(/\[open\].*Answer: The staging one/s);

  await page.keyboard.press("j");
  await expect(boxes).toHaveCount(2);
  await boxes.last().fill("Four columns");
  await page.reload();
  await page.getByRole("button", { name: "Send answer" }).click();
  await expect(boxes).toHaveCount(1);
  await expect(page).toHaveTitle("(1) td-tower");
  await boxes.fill("Spaces");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(page).toHaveTitle("td-tower");
  expect(await project.td("show", asking)).toMatch(/How wide\?.*Four columns.*Tabs\?.*Spaces/s);

  await page.getByRole("button", { name: "Copy resume prompt" }).click();
  await expect(page.getByText("Copied the resume prompt")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /Next step\n- Indent it.*Answered by the human/s,
  );
});

test("an answer outlives its question, and an early epic's question is listed", async ({ page, project, open }) => {
  const [epic = ""] = await project.seed([
    { type: "epic", status: "in_review", handoffs: [{ done: ["Most"], uncertain: ["Ship without it?"] }] },
  ]);
  await project.seed([{ parent_id: epic }]);
  await open(project);
  await goToPage(page, "Inbox");
  await expect(page.getByRole("list", { name: "Inbox" })).toContainText(/Questions.*Ship without it\?/);
  await entries(page).click();
  await page.getByRole("textbox", { name: "Your answer" }).fill("No");
  await project.td("handoff", epic, "--uncertain", "May it ship as it is?");
  await expect(page.getByText("No longer asked")).toBeVisible();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("Yes, after a rest");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(page.getByText("No longer asked")).toBeHidden();
  expect(await project.td("show", epic)).toMatch(/Ship without it\?.*Answer: Yes, after a rest/s);
});

test("another reviewer's request for changes is shown wherever the work is judged", async ({ page, project, open }) => {
  const id = await project.submit("Build the query by hand");
  const request = ["--record-only", "--decision", "changes_requested", "--reason", "It can be injected"];
  await project.as("reviewer").td("approve", id, ...request);
  await open(project);
  await expect(await openPanel(page, id)).toContainText("Changes are requested: It can be injected");
  await goToPage(page, "Inbox");
  await entries(page).filter({ hasText: "Changes requested" }).click();
  await expect(page.getByRole("region", { name: "Changes requested" })).toContainText("It can be injected");
});

test("an agent in a fresh context is not silent, and its approval of its own work is marked", async ({
  page,
  project,
  open,
}) => {
  const old = { status: "in_progress", updated_at: minutesAgo(45), implementer_session: "ses_a9e070" };
  const [revived = ""] = await project.seed([
    { ...old, title: "Revived under a new session" },
    { ...old, title: "Quiet for twenty minutes", logs: [{ message: "Thinking", timestamp: minutesAgo(20) }] },
  ]);
  const id = await project.submit("Approved by its own author");
  await project.td("handoff", id, "--uncertain", "Is the name right?");
  await project.td("usage", "--new-session");
  await project.td("approve", id, "--record-only", "--reason", "Looks right");
  await open(project);
  await goToPage(page, "Inbox");
  await expect(entries(page)).toHaveText([/Approved, waiting to be closed/, /Revived/]);
  await project.td("log", revived, "Back at it");
  await expect(entries(page)).toHaveCount(1);
  await page.getByRole("button", { name: "Silent after 30 min" }).click();
  await page.getByRole("option", { name: "15 min" }).click();
  await expect(entries(page).last()).toContainText("Quiet for twenty minutes");

  await entries(page).first().click();
  await expect(page.getByRole("region", { name: "Recorded approval" })).toContainText("same agent, fresh context");
  await page.getByRole("textbox", { name: "Your answer" }).fill("Yes");
  await page.getByRole("button", { name: "Send answer" }).click();
  await expect(page.getByRole("dialog")).toContainText("voids the recorded approval");
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.getByRole("textbox", { name: "Your answer" }).clear();
  await page.getByRole("button", { name: "Approve", exact: true }).click();
  await expect.poll(async () => (await project.json("show", id)).status).toBe("closed");
});

test("items are snoozed or dismissed until they change, announced on request, and summed up after an absence", async ({
  page,
  context,
  project,
  open,
}) => {
  await context.grantPermissions(["notifications"]);
  await page.clock.install();
  const waiting = { status: "in_review", updated_at: minutesAgo(60) };
  const [dismissed = "", , finished = "", stuck = ""] = await project.seed([
    { ...waiting, title: "To be dismissed", priority: "P0" },
    { ...waiting, title: "To be snoozed" },
    { title: "To be finished" },
    { title: "To get stuck" },
  ]);
  const dashboard = await open(project);
  await expect(page.locator("link[rel=icon]")).toHaveAttribute("href", /^data:image/);
  await goToPage(page, "Inbox");
  await expect(entries(page)).toHaveCount(2);
  await page.getByRole("button", { name: "Browser notifications" }).click();
  await expect(page.getByRole("button", { name: "Browser notifications" })).toHaveAttribute("aria-pressed", "true");
  await page.keyboard.press("d");
  await expect(entries(page)).toHaveText([/To be snoozed/]);
  await page.keyboard.press("z");
  await page.reload();
  await expect(page.getByRole("button", { name: "2 snoozed or dismissed" })).toBeVisible();
  await expect(page.locator("link[rel=icon]")).toHaveAttribute("href", "/favicon.svg");

  // A headless page always has the focus, denies having the permission, and shows its notifications to nobody.
  const announced = await page.evaluateHandle(() => {
    const titles: string[] = [];
    document.hasFocus = () => false;
    Object.defineProperty(Notification, "permission", { value: "granted" });
    window.Notification = new Proxy(Notification, {
      construct: (Real, [title, options]) => new Real(titles[titles.push(title) - 1] ?? "", options),
    });
    return titles;
  });
  // td's times are whole seconds, so what follows could otherwise seem to come before the last look.
  const looked = { name: "inbox:looked", value: String(Date.now() - 5000), series: "test" };
  await dashboard.call("PUT", "/api/values", [{ ...looked, changed: Date.now() + 1000, base: Date.now() + 1000 }]);
  await project.td("block", stuck, "--reason", "No access");
  await expect.poll(() => announced.jsonValue()).toEqual(["Blocked: To get stuck"]);
  await project.as("other").td("close", finished);
  await project.td("log", dismissed, "One more thing");
  await expect(entries(page)).toHaveText([/To be dismissed/, /To get stuck/]);

  await page.clock.fastForward("01:01:00");
  await expect(entries(page)).toHaveCount(3);
  await page.keyboard.press("j");
  await expect(page.getByRole("region", { name: "Since you last looked" })).toContainText(/1 finished.*1 blocked/);
});

test("a snoozed question does not turn up as silent work", async ({ page, project, openAt }) => {
  const handoffs = [{ uncertain: ["Tabs?"], timestamp: minutesAgo(90) }];
  await project.seed([{ status: "in_progress", updated_at: minutesAgo(90), handoffs }]);
  await openAt("/inbox", project);
  await expect(entries(page)).toHaveText([/Tabs\?/]);
  await page.keyboard.press("z");
  await expect(page.getByRole("button", { name: "1 snoozed or dismissed" })).toBeVisible();
  await expect(entries(page)).toHaveCount(0);
});

test("a dismissed review comes back with a new commit", async ({ page, project, openAt }) => {
  const id = await project.submit("To be dismissed for now");
  await openAt("/inbox", project);
  await expect(entries(page)).toHaveCount(1);
  const checked = page.waitForResponse(/code-versions/);
  await page.keyboard.press("d");
  await checked;
  await expect(entries(page)).toHaveCount(0);
  await project.commit(`One more thing (${id})`, { "late.txt": "late\n" });
  await expect(entries(page)).toHaveCount(1);
});

test("an answer that the agent overwrote is back in its box", async ({ page, project, openAt }) => {
  const [id = ""] = await project.seed([{ status: "in_progress", handoffs: [{ uncertain: ["Tabs?"] }] }]);
  await openAt("/inbox", project);
  await entries(page).click();
  const box = page.getByRole("textbox", { name: "Your answer" });
  await box.fill("Spaces");
  await page.getByRole("button", { name: "Send answer" }).click();
  await expect(box).toHaveCount(0);
  await project.td("update", id, "--description", "A new plan");
  await expect(box).toHaveValue("Spaces");
  await expect(page.getByText("Your answer is no longer in the description")).toBeVisible();
});
