import type { Page } from "@playwright/test";
import { approveByKey, expect, goToPage, openItem, openPanel, statusOf, test } from "#test/support/browser.ts";
import { cell, drag, goToBoard } from "./board-support.ts";

/** What the user types or ticks goes with the verdict that it was meant for. */

const WORK = { status: "in_review", implementer_session: "ses_5eed00" };
const ASKING = { ...WORK, handoffs: [{ uncertain: ["Tabs or spaces?"] }] };

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const box = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true });

test("a rejection takes a typed answer along", async ({ page, project, open }) => {
  const [id = ""] = await project.seed([ASKING]);
  await openItem(page, await open(project), project, id);
  await box(page, "Your answer").fill("Spaces");
  await box(page, "Reason").fill("No tests");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(page.getByText("Nothing needs you")).toBeVisible();
  expect(await project.td("show", id)).toMatch(/Rejected: > Tabs or spaces\?.*Answer: Spaces.*No tests/s);
});

test("a rejection in the panel asks before it sends an answer that is out of sight", async ({
  page,
  project,
  open,
}) => {
  const [id = ""] = await project.seed([ASKING]);
  await openItem(page, await open(project), project, id);
  await box(page, "Your answer").fill("Spaces");
  await goToPage(page, "Issues");
  await openPanel(page, id);
  await button(page, "Reject").click();
  await expect(page.getByRole("dialog")).toContainText("Spaces");
  await button(page, "Reject and send it").click();
  await expect.poll(() => project.td("show", id)).toMatch(/Rejected: .*Answer: Spaces/s);
});

test("an approval on the board asks about text that it would leave unsent", async ({ page, project, open }) => {
  const [id = ""] = await project.seed([ASKING]);
  const dashboard = await open(project);
  await openItem(page, dashboard, project, id);
  await box(page, "Your answer").fill("Spaces");
  await box(page, "Reason").fill("No tests");
  await goToBoard(page, dashboard);
  await drag(page, id, cell(page, "Closed"));
  await expect(page.getByRole("dialog")).toContainText(/Spaces.*No tests/s);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("Your text is kept");
  expect(await statusOf(project, id)).toBe("in_review");
});

const APPROVING: Record<string, (page: Page) => Promise<void>> = {
  key: approveByKey,
  button: (page) => button(page, "Approve").click(),
};

for (const [way, approve] of Object.entries(APPROVING)) {
  test(`a complaint does not become the reason of an approval by ${way} unasked`, async ({ page, project, open }) => {
    const [id = ""] = await project.seed([WORK]);
    await openItem(page, await open(project), project, id);
    await box(page, "Reason").fill("This loses data");
    await page.keyboard.press("Escape");
    await approve(page);
    await expect(page.getByRole("dialog")).toContainText(/Approve, with this as the reason.*This loses data/s);
    await page.keyboard.press("Enter");
    await expect(box(page, "Reason")).toHaveValue("This loses data");
    expect(await statusOf(project, id)).toBe("in_review");
  });
}

test("a reason stays in its box when someone else approves first", async ({ page, project, open }) => {
  const [id = ""] = await project.seed([WORK]);
  await openItem(page, await open(project), project, id);
  await box(page, "Reason").fill("This loses");
  await project.as("other").td("approve", id);
  await expect(button(page, "Reopen")).toBeVisible();
  await page.keyboard.type(" data");
  await expect(box(page, "Reason")).toHaveValue("This loses data");
});

test("answering one of two blockers leaves the other in the inbox", async ({ page, project, open }) => {
  const id = await project.create("Work that is blocked twice over");
  await project.td("start", id);
  await project.td("log", id, "--blocker", "Which region?");
  await project.td("block", id, "--reason", "No key");
  await openItem(page, await open(project), project, id);
  await box(page, "Your answer").first().fill("Frankfurt");
  await button(page, "Answer and unblock").click();
  await expect(page.getByText("Sent.")).toBeVisible();
  await button(page, "Back to the inbox").click();
  await expect(page.getByRole("list", { name: "Inbox" })).toContainText("No key");
  expect(await statusOf(project, id)).toBe("open");
});

test("ticks end with their round, whoever ends it", async ({ page, project, open }) => {
  const id = await project.submit("Work that goes a second round", "--acceptance", "- Signed\n- Tested");
  await openItem(page, await open(project), project, id);
  const criteria = page.getByRole("region", { name: "Acceptance criteria" });
  await criteria.getByRole("checkbox", { name: "Signed" }).check();
  await page.reload();
  await expect(criteria).toContainText("1 of 2 ticked");
  await project.as("other").td("reject", id, "--reason", "Not yet");
  await project.td("start", id);
  await project.td("review", id);
  await expect(criteria).toContainText("0 of 2 ticked");
});
