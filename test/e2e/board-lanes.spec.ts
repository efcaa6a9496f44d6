import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "#test/support/browser.ts";
import { announcer, card, cell, drag, dragByKeys, dropOn, expectInTd, pickUp, pointIn } from "./board-support.ts";

test("a drop in another project's lane is refused", async ({ page, sandbox, project, openAt }) => {
  const [[id = ""], second] = await Promise.all([project.seed([{}]), sandbox.project("second")]);
  await second.seed([{}]);
  await openAt("/board?lanes=project", project, second);
  await drag(page, id, cell(page, "Open, second"));
  await expect(page.getByRole("alert")).toHaveText("td cannot move an issue to another project.");
});

test("a drop in another label's lane swaps only that label", async ({ page, project, openAt }) => {
  const [id = ""] = await project.seed([{ labels: ["api", "keep"] }, { labels: ["ui"] }]);
  await openAt("/board?lanes=label", project);
  await pickUp(page, id, cell(page, "Open, api"));
  await dropOn(page, cell(page, "Blocked, ui"));
  await expectInTd(project, id, { status: "blocked", labels: ["keep", "ui"] });
});

test("a drop in an epic's lane sets the parent, and the lane folds away with the card", async ({
  page,
  project,
  openAt,
}) => {
  const epic = "td-e91c00";
  const [id = ""] = await project.seed([{}, { parent_id: epic }, { id: epic, type: "epic", title: "Offline mode" }]);
  await openAt("/board", project);
  await page.getByRole("button", { name: /^Lanes/ }).click();
  await page.getByRole("option", { name: "Epic" }).click();
  await drag(page, id, cell(page, "Open, Offline mode"));
  await expectInTd(project, id, { parent_id: epic });
  await expect(page.getByRole("heading", { name: "Offline mode 2" })).toBeVisible();
  await page.getByRole("button", { name: "Offline mode 2" }).click();
  await expect(card(page, id)).toHaveCount(0);
});

test("a card is carried by keyboard, and what a drop would do is announced", async ({ page, project, openAt }) => {
  const [id = ""] = await project.seed([{ status: "blocked", priority: "P1" }]);
  await openAt("/board?lanes=priority", project);
  await card(page, id).focus();
  await dragByKeys(page, "ArrowLeft");
  await expect(announcer(page)).toHaveText("In progress, P1: td has no route from Blocked to In progress.");
  await page.keyboard.press("Escape");
  await dragByKeys(page, "ArrowLeft", "ArrowLeft", "ArrowUp");
  await expect(announcer(page)).toHaveText("Open, P0: Unblock. Set priority to P0");
  await page.keyboard.press("Space");
  await expectInTd(project, id, { status: "open", priority: "P0" });
  await expect(card(cell(page, "Open, P0"), id)).toBeFocused();
  expect((await new AxeBuilder({ page }).include("main").analyze()).violations).toEqual([]);
});

test("a long board scrolls under a drag, draws little, and keeps its place", async ({ page, project, openAt }) => {
  const ids = await project.seed(Array.from({ length: 300 }, (_, index) => ({ sprint: `S${Math.floor(index / 3)}` })));
  const [id = ""] = ids;
  await openAt("/board?lanes=sprint", project);
  await expect(page.getByRole("heading", { name: "Open 300" })).toBeVisible();
  expect(await page.locator("[data-card]").count()).toBeLessThan(30);

  await pickUp(page, id);
  const { x } = await pointIn(cell(page, "Blocked, S0"));
  await page.mouse.move(x, 880, { steps: 3 });
  await expect(announcer(page)).toContainText(/Set sprint to S\d\d/);
  await page.mouse.move(x, 450);
  await page.mouse.up();
  await expect(announcer(page)).toContainText("Dropped");
  const sprint = /S\d+/.exec(await announcer(page).innerText())?.[0];
  await expectInTd(project, id, { status: "blocked" });
  expect(await project.td("query", `sprint = ${sprint}`)).toContain(id);

  const moved = card(cell(page, `Blocked, ${sprint}`), id);
  await expect(moved).toBeInViewport();
  const place = await moved.boundingBox();
  await project.td("delete", `${ids[3]}`);
  await expect(page.getByRole("heading", { name: "Open 298" })).toBeVisible();
  expect(await moved.boundingBox()).toEqual(place);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true });

  test("titles wrap, only the board scrolls sideways, and a held finger drags", async ({ page, project, openAt }) => {
    const title = "A title of ordinary length is shown whole, on as many as three lines";
    const [id = "", unbroken = ""] = await project.seed([{ title }, { title: "x".repeat(200) }]);
    await openAt("/board", project);
    const isCut = (element: Element) => element.scrollHeight > element.clientHeight;
    expect(await card(page, id).getByText(title).evaluate(isCut)).toBe(false);
    expect((await card(page, unbroken).boundingBox())?.width).toBeLessThan(300);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

    const session = await page.context().newCDPSession(page);
    const touch = (type: "touchStart" | "touchMove" | "touchEnd", ...touchPoints: Array<{ x: number; y: number }>) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints });
    const { x, y } = await pointIn(card(page, id));
    await touch("touchStart", { x, y });
    await expect(announcer(page)).toContainText(`Holding ${id}`);
    for (const across of [200, 300, 380]) await touch("touchMove", { x: across, y: 500 });
    await expect(announcer(page)).toHaveText("Closed: Close");
    await touch("touchEnd");
    await expectInTd(project, id, { status: "closed" });
  });
});
