import { expect, test } from "#test/support/browser.ts";
import { FaultProxy } from "#test/support/proxy.ts";
import { announcer, card, cell, drag, dropOn, expectInTd, pickUp } from "./board-support.ts";

const AGENT = "ses_5eed00";

test("a drop on In progress asks about the claim, the first time only", async ({ page, project, openAt }) => {
  const [mine = "", next = ""] = await project.seed([{}, {}]);
  await openAt("/board", project);
  const dialog = page.getByRole("dialog");
  // The foot of a short column is as good a target as its top.
  await drag(page, mine, cell(page, "In progress"), 0.85);
  await expect(dialog).toContainText("no agent can start it");
  await dialog.getByRole("button", { name: "Cancel" }).click();
  await expect(announcer(page)).toHaveText(`${mine} stays where it was.`);
  await drag(page, mine, cell(page, "In progress"));
  await dialog.getByRole("button", { name: "Claim and start" }).click();
  await expectInTd(project, mine, { status: "in_progress" });
  await drag(page, next, cell(page, "In progress"));
  await expectInTd(project, next, { status: "in_progress" });
});

test("a drop on Open releases an agent's issue, and says that the agent goes on", async ({ page, project, openAt }) => {
  const [held = ""] = await project.seed([{ status: "in_progress", implementer_session: AGENT }]);
  await openAt("/board", project);
  await drag(page, held, cell(page, "Open"));
  await expect(page.getByText(`Released ${held}. This does not stop the agent`)).toBeVisible();
  await expectInTd(project, held, { status: "open" });
});

test("a drop on Closed approves, and names the epic that closed with it", async ({ page, project, openAt }) => {
  const epic = "td-e91c00";
  const [child = ""] = await project.seed([
    { status: "in_review", implementer_session: AGENT, parent_id: epic },
    { id: epic, type: "epic", status: "in_review" },
  ]);
  await openAt("/board", project);
  await drag(page, child, cell(page, "Closed"));
  await expect(page.getByText(`Also closed ${epic}`)).toBeVisible();
  await expectInTd(project, epic, { status: "closed" });
});

test("a drop from In review on Open rejects, with a reason", async ({ page, project, openAt }) => {
  const [weak = ""] = await project.seed([
    { status: "in_review", implementer_session: AGENT, title: "Work that needs another round" },
  ]);
  await openAt("/board", project);
  const dialog = page.getByRole("dialog");
  await drag(page, weak, cell(page, "Open"));
  await expect(dialog).toContainText("Work that needs another round");
  await dialog.getByLabel("Reason").fill("The empty case crashes");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expectInTd(project, weak, { status: "open" });
  expect(await project.td("show", weak)).toContain("Rejected: The empty case crashes");
});

test("approving one's own submission by a drop asks who reviewed it", async ({ page, project, openAt }) => {
  const [mine = ""] = await project.seed([{ title: "Work that the user takes on" }]);
  await openAt("/board", project);
  const dialog = page.getByRole("dialog");
  await drag(page, mine, cell(page, "In review"));
  await expect(announcer(page)).toHaveText(`Dropped ${mine}. Submit for review.`);
  await drag(page, mine, cell(page, "Closed"));
  await expect(dialog).toContainText(/Work that the user takes on.*attribution/s);
  await dialog.getByLabel("Self-review").check();
  await dialog.getByRole("textbox", { name: "Reason" }).fill("Checked it by hand");
  await dialog.getByRole("button", { name: "Approve" }).click();
  await expectInTd(project, mine, { status: "closed" });
});

test("what td does not offer is dimmed, and a drop there says why", async ({ page, project, openAt }) => {
  const [id = ""] = await project.seed([{}]);
  await project.td("feature", "set", "review_policy_mode", "delegated");
  await openAt("/board", project);

  await drag(page, id, cell(page, "In review"));
  await expect(announcer(page)).toContainText("Dropped");
  await pickUp(page, id);
  await expect(page.getByText("td has no route from In review", { exact: true })).toHaveCount(2);
  await expect(page.getByText("Barred by td's review policy")).toBeVisible();
  await expect(cell(page, "Closed").locator("..")).toHaveCSS("opacity", "0.35");
  await dropOn(page, cell(page, "Closed"));
  await expect(cell(page, "In review").getByRole("alert")).toContainText("td does not offer Approve");
  await expectInTd(project, id, { status: "in_review" });
});

test("a drop outside the board does nothing, and one that td refuses rolls back", async ({ page, project, openAt }) => {
  const [refused = ""] = await project.seed([{}]);
  const proxy = await FaultProxy.start(project);
  await openAt("/board", project);
  await drag(page, refused, page.getByRole("navigation", { name: "Projects" }));
  await expect(announcer(page)).toHaveText(`${refused} stays where it was.`);
  proxy.inject(/^POST .*\/block$/, { status: 409, message: "The tracker says no" });
  await drag(page, refused, cell(page, "Blocked"));
  await expect(cell(page, "Open").getByRole("alert")).toHaveText("The tracker says no");
  await expect(card(cell(page, "Open"), refused)).toBeVisible();
});

test("cards hold still in a drag, and a verdict covers only what was picked up", async ({ page, project, openAt }) => {
  const review = { status: "in_review", implementer_session: AGENT };
  const [other = "", id = ""] = await project.seed([{ ...review, priority: "P0" }, review]);
  await openAt("/board", project);
  const pickUpAndSee = () => Promise.all([page.waitForResponse(`**/issues/${id}/review`), pickUp(page, id)]);

  await pickUpAndSee();
  const place = await card(page, id).boundingBox();
  await project.td("handoff", id, "--done", "Rewrote everything");
  await project.td("approve", other);
  await expect(page.getByRole("link", { name: /^Inbox/ })).toContainText("1");
  await expect(card(cell(page, "In review"), other)).toBeVisible();
  expect(await card(page, id).boundingBox()).toEqual(place);
  await dropOn(page, cell(page, "Closed"));
  await expect(cell(page, "In review").getByRole("alert")).toContainText("the handoff");
  await expect(card(cell(page, "Closed"), other)).toBeVisible();

  await pickUpAndSee();
  await project.commit(`Change ${id} once more`, { "late.txt": "Nobody has seen this" });
  await dropOn(page, cell(page, "Closed"));
  await expect(cell(page, "In review").getByRole("alert")).toContainText("the code");
});

test("a rejection of work that changed meanwhile is not sent, and its reason is kept", async ({
  page,
  project,
  openAt,
}) => {
  const [id = ""] = await project.seed([{ status: "in_review", implementer_session: AGENT }]);
  await openAt("/board", project);
  await drag(page, id, cell(page, "Open"));
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Reason").fill("Not like this");
  await project.td("handoff", id, "--done", "Rewrote it again");
  await dialog.getByRole("button", { name: "Reject" }).click();
  await expect(dialog.getByRole("alert")).toContainText("Nothing was rejected");
  await expectInTd(project, id, { status: "in_review" });
  await dialog.getByRole("button", { name: "Open the issue" }).click();
  await expect(page.getByRole("complementary").getByLabel("Reason")).toHaveValue("Not like this");
});
