import { expect, statusOf, test } from "#test/support/browser.ts";
import { FaultProxy } from "#test/support/proxy.ts";
import { announcer, cell, drag, dropOn, expectInTd, pickUp } from "./board-support.ts";

/** A drop on another column and another lane at once. */

const IN_REVIEW = { status: "in_review", implementer_session: "ses_5eed00" };

test("the field is set before the approval, which then stands", async ({ page, project, openAt }) => {
  const [id = ""] = await project.seed([IN_REVIEW]);
  await openAt("/board?lanes=priority", project);
  await drag(page, id, cell(page, "Closed, P3"));
  await expect(announcer(page)).toContainText("Dropped");
  await expect(page.getByRole("dialog")).toBeHidden();
  await expectInTd(project, id, { status: "closed", priority: "P3" });
});

test("a recorded approval is voided only with consent, and is not given as the reason", async ({
  page,
  project,
  openAt,
}) => {
  const id = await project.submit("Work with a recorded approval");
  await project.as("other").td("approve", id, "--record-only", "--reason", "Fine");
  await openAt("/board?lanes=priority", project);
  await drag(page, id, cell(page, "Closed, P3"));
  await page.getByRole("button", { name: "Change anyway" }).click();
  await expectInTd(project, id, { status: "closed", priority: "P3" });
  expect(await project.td("show", id)).not.toContain("Closed on the recorded approval");
});

test("nothing is saved if an agent has changed that field meanwhile", async ({ page, project, openAt }) => {
  const [id = ""] = await project.seed([{}]);
  await openAt("/board?lanes=priority", project);
  await pickUp(page, id);
  await project.td("update", id, "--priority", "P0");
  await dropOn(page, cell(page, "Closed, P3"));
  await expect(page.getByText(/Nothing was saved.*priority/)).toBeVisible();
  await expectInTd(project, id, { status: "open", priority: "P0" });
});

test("nothing is saved if the work has changed meanwhile", async ({ page, project, openAt }) => {
  const [id = ""] = await project.seed([IN_REVIEW]);
  await openAt("/board?lanes=priority", project);
  await Promise.all([page.waitForResponse("**/review"), pickUp(page, id)]);
  await project.td("log", id, "Rewrote it");
  await dropOn(page, cell(page, "Closed, P3"));
  await expect(page.getByText(/Nothing was saved.*the log/)).toBeVisible();
  await expectInTd(project, id, { status: "in_review", priority: "P2" });
});

test("a rejection that is called off changes no field", async ({ page, project, openAt }) => {
  const [id = ""] = await project.seed([IN_REVIEW]);
  await openAt("/board?lanes=priority", project);
  await drag(page, id, cell(page, "Open, P3"));
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(announcer(page)).toHaveText(`${id} stays where it was.`);
  await expectInTd(project, id, { status: "in_review", priority: "P2" });
});

test("an only child that is closed under another epic does not close its old one", async ({
  page,
  project,
  openAt,
}) => {
  const [from, to] = ["td-e00001", "td-e00002"];
  const [child = ""] = await project.seed([
    { parent_id: from },
    { parent_id: to },
    { id: from, type: "epic", title: "Old epic" },
    { id: to, type: "epic", title: "New epic" },
  ]);
  await openAt("/board?lanes=epic", project);
  await drag(page, child, cell(page, "Closed, New epic"));
  await expectInTd(project, child, { status: "closed", parent_id: to });
  expect(await statusOf(project, from)).toBe("open");
});

test("a drop that is half done says which half", async ({ page, project, openAt }) => {
  const [id = ""] = await project.seed([{}]);
  const proxy = await FaultProxy.start(project);
  await openAt("/board?lanes=priority", project);
  proxy.inject(/^POST .*close$/, { status: 409, message: "Not now" });
  await drag(page, id, cell(page, "Closed, P3"));
  await expect(page.getByRole("alert")).toHaveText(
    "The priority was changed, but the status was not. The cause: Not now",
  );
  await expectInTd(project, id, { status: "open", priority: "P3" });
});
