import type { Locator } from "@playwright/test";
import { expect, issueRow, openPanel, statusOf, test } from "#test/support/browser.ts";

const button = (panel: Locator, name: string) => panel.getByRole("button", { name, exact: true });
const reasonBox = (panel: Locator) => panel.getByRole("textbox", { name: "Reason" });

test("approving closes the work, and a rejection's reason reaches the agent", async ({ page, project, open }) => {
  const good = await project.submit("Work that deserves approval");
  const bad = await project.submit("Work that needs another round");
  await open(project);

  const panel = await openPanel(page, good);
  await button(panel, "Approve").dblclick();
  await expect(button(panel, "Reopen")).toBeVisible();
  expect(await statusOf(project, good)).toBe("closed");

  await openPanel(page, bad);
  await button(panel, "Reject").click();
  await expect(panel.getByRole("alert")).toContainText("Say what must change");
  await expect(reasonBox(panel)).toBeFocused();
  await page.keyboard.type("The empty case still crashes");
  await button(panel, "Reject").click();
  await expect(button(panel, "Start")).toBeVisible();
  await expect(reasonBox(panel)).toBeEmpty();
  expect(await statusOf(project, bad)).toBe("open");
  expect(await project.td("show", bad)).toContain("Rejected: The empty case still crashes");
});

test("an approval never covers a handoff or commit that arrived while the user was reading", async ({
  page,
  project,
  open,
}) => {
  const id = await project.submit("Work that changes under review");
  await open(project);
  const commitsRead = page.waitForResponse(/review$/);
  const panel = await openPanel(page, id);
  await commitsRead;
  await project.as("other").td("reject", id, "--reason", "Not yet");
  await project.td("start", id);
  await project.td("handoff", id, "--done", "Rewrote everything");
  await project.td("review", id);
  await expect(panel.getByRole("region", { name: "Handoff" })).toContainText(/New.*Rewrote everything/s);

  await button(panel, "Approve").dblclick();
  await expect(panel.getByRole("alert")).toContainText("Nothing was approved: the handoff");
  await project.commit(`Slip this in (${id})`, { "late.ts": "" });
  await button(panel, "Approve").click();
  await expect(panel.getByRole("alert")).toContainText("Nothing was approved: the code changed");
  expect(await statusOf(project, id)).toBe("in_review");
  await button(panel, "Approve").click();
  await expect(button(panel, "Reopen")).toBeVisible();
  expect(await statusOf(project, id)).toBe("closed");
});

test("the browser's own work needs an attribution, and a review can be recorded without closing", async ({
  page,
  project,
  open,
}) => {
  const [named = "", self = ""] = await project.seed([{}, {}]);
  const recorded = await project.submit("Work to approve on record only");
  await open(project);

  const panel = await openPanel(page, named);
  await button(panel, "Submit for review").click();
  await button(panel, "Approve").click();
  await expect(panel.getByRole("alert")).toContainText("attribution");
  await expect(issueRow(page, named).getByRole("img", { name: "In review" })).toBeVisible();
  await panel.getByLabel("Reviewed by someone else").check();
  await panel.getByLabel("Reviewer's name").fill("the release bot");
  await button(panel, "Approve").click();
  await expect(panel.getByRole("region", { name: "Timeline" })).toContainText("reviewed by the release bot");

  await openPanel(page, self);
  await button(panel, "Submit for review").click();
  await button(panel, "Review options").click();
  await panel.getByLabel("Self-review").check();
  await reasonBox(panel).fill("A one-line change");
  await button(panel, "Approve").click();
  await expect(panel.getByRole("region", { name: "Timeline" })).toContainText("self-review");

  await openPanel(page, recorded);
  await button(panel, "Review options").click();
  await panel.getByLabel("Record only").check();
  await reasonBox(panel).fill("Read the diff");
  await button(panel, "Record approval").click();
  await expect(panel).toContainText("An approval is recorded");
  const statuses = await Promise.all([named, self, recorded].map((id) => statusOf(project, id)));
  expect(statuses).toEqual(["closed", "closed", "in_review"]);
});

for (const policy of ["trusted", "delegated", "balanced", "strict"]) {
  test(`under the ${policy} policy the browser approves an agent's work but not its own`, async ({
    page,
    project,
    open,
  }) => {
    await project.td("feature", "set", "review_policy_mode", policy);
    const [own = "", agents = ""] = await project.seed([
      {},
      { status: "in_review", implementer_session: "ses_a9e470" },
    ]);
    const dashboard = await open(project);

    const panel = await openPanel(page, own);
    await button(panel, "Submit for review").click();
    await expect(button(panel, "Reject")).toBeVisible();
    if (policy === "trusted") {
      await button(panel, "Approve").click();
      await expect(panel.getByRole("alert")).toContainText("attribution");
    } else {
      await expect(button(panel, "Approve")).toHaveCount(0);
      const path = `/api/projects/${new URL(page.url()).searchParams.get("issue")?.replace("/", "/issues/")}`;
      const { seen } = await dashboard.call("GET", path);
      const forced = await dashboard.request("POST", `${path}/transitions/approve`, { seen, reviewed_by: "anyone" });
      expect(forced.body.error.code).toBe("refused");
    }
    expect(await statusOf(project, own)).toBe("in_review");

    await openPanel(page, agents);
    await button(panel, "Approve").click();
    await expect(button(panel, "Reopen")).toBeVisible();
    expect(await statusOf(project, agents)).toBe("closed");
  });
}

test("a comment is kept as a draft, is saved once on a double click, and can be deleted", async ({
  page,
  project,
  open,
}) => {
  const [id = ""] = await project.seed([{}]);
  await open(project);
  const panel = await openPanel(page, id);
  const box = panel.getByRole("textbox", { name: "Comment" });
  await box.fill("Use the staging bucket");
  await page.goBack();
  await page.reload();
  await openPanel(page, id);
  await expect(box).toHaveValue("Use the staging bucket");

  await button(panel, "Add comment").dblclick();
  await expect(box).toBeEmpty();
  expect(await project.json("comments", id)).toMatchObject([{ text: "Use the staging bucket" }]);

  await button(panel, "Delete comment").click();
  await button(panel, "Delete for good").click();
  await expect(panel).not.toContainText("staging bucket");
  expect(await project.td("comments", id)).not.toContain("staging bucket");
});
