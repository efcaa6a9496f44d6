import type { Page } from "@playwright/test";
import { approveByKey, expect, issueRow, openItem, openPanel, statusOf, test } from "#test/support/browser.ts";
import { announcer, card, cell, dragByKeys, goToBoard, pointIn } from "./board-support.ts";
import { press } from "./editing-support.ts";

/** What cannot be undone happens only on purpose: not by a repeat, a held key, a change of focus or a live update. */

const AGENT = "ses_5eed00";
const IN_REVIEW = { status: "in_review", implementer_session: AGENT };
const IN_PROGRESS = { status: "in_progress", implementer_session: AGENT };

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const tooSoon = (page: Page) => page.getByText(/has only just/).first();

/** Makes whatever follows happen "at once", however slow the machine. Short timers, which the page draws by, run on. */
function stopTime(page: Page): Promise<void> {
  return page.evaluate(() => {
    const [now, setTimer] = [performance.now(), setTimeout];
    performance.now = () => now;
    Object.assign(window, { setTimeout: (run, delay = 0, ...rest) => delay <= 500 && setTimer(run, delay, ...rest) });
  });
}

/** Every write that the page sends from now on. */
function recordWrites(page: Page): string[] {
  const writes: string[] = [];
  page.on("request", (request) => request.method() === "GET" || writes.push(request.url().split("/").at(-1) ?? ""));
  return writes;
}

async function holdKey(page: Page, key: string, until: () => Promise<unknown>): Promise<void> {
  await page.keyboard.down(key);
  await until();
  for (let repeat = 0; repeat < 3; repeat++) await page.keyboard.down(key);
  await page.keyboard.up(key);
}

test("a second tap of a does not approve the next review", async ({ page, project, open }) => {
  const [first = "", next = ""] = await project.seed([{ ...IN_REVIEW, priority: "P0" }, IN_REVIEW]);
  await openItem(page, await open(project), project, first);
  await expect(button(page, "Approve")).toBeEnabled();
  await stopTime(page);
  await page.keyboard.press("a");
  await expect(page.getByRole("article")).toContainText(next);
  await page.keyboard.press("a");
  await expect(tooSoon(page)).toBeVisible();
  expect([await statusOf(project, first), await statusOf(project, next)]).toEqual(["closed", "in_review"]);
});

test("a second tap of a does not approve the change that held up the first", async ({ page, project, open }) => {
  const [id = ""] = await project.seed([IN_REVIEW]);
  await openItem(page, await open(project), project, id);
  await project.td("log", id, "Rewrote it");
  await expect(button(page, "Approve")).toBeEnabled();
  await stopTime(page);
  await page.keyboard.press("a");
  await expect(page.getByRole("alert")).toContainText("Nothing was approved");
  await page.keyboard.press("a");
  await expect(tooSoon(page)).toBeVisible();
  expect(await statusOf(project, id)).toBe("in_review");
});

for (const sentence of ["what a mess", "add a test"]) {
  test(`“${sentence}”, typed beside the box, approves and dismisses nothing`, async ({ page, project, open }) => {
    const [id = ""] = await project.seed([IN_REVIEW]);
    await openItem(page, await open(project), project, id);
    await expect(button(page, "Approve")).toBeEnabled();
    await stopTime(page);
    // In one task, so that no timer comes between two letters.
    await page.evaluate((keys) => {
      for (const key of keys) document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    }, sentence);
    await expect(page.getByText(/seem to be typing/).first()).toBeVisible();
    expect(await statusOf(project, id)).toBe("in_review");
    await expect(page).toHaveTitle("(1) td-tower");
  });
}

test("a sentence typed beside the panel moves nothing", async ({ page, project, open }) => {
  const [id = ""] = await project.seed([{}]);
  await open(project);
  await openPanel(page, id);
  await stopTime(page);
  await page.keyboard.type("is closed\n");
  await expect(page.getByText(/seem to be typing/)).toBeVisible();
  expect(await statusOf(project, id)).toBe("open");
});

test("the keys of a move, pressed again, move the next card", async ({ page, project, open }) => {
  const [first = "", next = ""] = await project.seed([{ priority: "P0" }, {}]);
  await goToBoard(page, await open(project));
  await card(page, first).focus();
  for (const id of [first, next]) {
    await dragByKeys(page, "ArrowRight", "ArrowRight", "Space");
    await expect(announcer(page)).toHaveText(`Dropped ${id}. Block.`);
    await page.keyboard.press("j");
  }
});

test("a held a approves one review", async ({ page, project, open }) => {
  const [first = "", next = ""] = await project.seed([{ ...IN_REVIEW, priority: "P0" }, IN_REVIEW]);
  await openItem(page, await open(project), project, first);
  await expect(button(page, "Approve")).toBeEnabled();
  const writes = recordWrites(page);
  await holdKey(page, "a", async () => {
    await expect(page.getByRole("article")).toContainText(next);
    await expect(button(page, "Approve")).toBeEnabled();
  });
  await page.keyboard.press("Escape");
  await expect(page.getByRole("list", { name: "Inbox" })).toContainText(next);
  expect(writes).toEqual(["approve"]);
});

test("a held Enter presses a button once", async ({ page, project, open }) => {
  const [id = ""] = await project.seed([IN_REVIEW]);
  await open(project);
  const panel = await openPanel(page, id);
  await project.td("log", id, "Rewrote it");
  await expect(button(page, "Approve")).toBeEnabled();
  await button(page, "Approve").focus();
  const writes = recordWrites(page);
  await holdKey(page, "Enter", async () => {
    await expect(panel.getByRole("alert")).toContainText("Nothing was approved");
    await expect(button(page, "Approve")).toBeEnabled();
  });
  expect(await statusOf(project, id)).toBe("in_review");
  expect(writes).toEqual(["approve"]);
});

test("a button that a live update has just put there takes no click", async ({ page, project, open }) => {
  const id = await project.create("Work that is submitted under the pointer");
  await project.td("start", id);
  await open(project);
  await openPanel(page, id);
  await button(page, "Submit for review").hover({ position: { x: 12, y: 12 } });
  await stopTime(page);
  const writes = recordWrites(page);
  await project.td("review", id);
  await expect(button(page, "Approve")).toBeVisible();
  await page.mouse.down();
  await page.mouse.up();
  expect(await statusOf(project, id)).toBe("in_review");
  expect(writes).toEqual([]);
});

test("a question that opens under the pointer is not answered by the next click", async ({ page, project, open }) => {
  const [id = ""] = await project.seed([{}]);
  await open(project);
  await openPanel(page, id);
  await page.keyboard.press("#");
  await button(page, "Delete").hover();
  const { x, y } = await pointIn(button(page, "Delete"));
  await page.keyboard.press("Escape");
  await page.mouse.move(x + 10, y);
  await stopTime(page);
  await page.keyboard.press("#");
  await expect(button(page, "Delete")).toBeVisible();
  await page.mouse.down();
  await page.mouse.up();
  expect(await project.td("list")).toContain(id);
  await expect(button(page, "Delete")).toBeVisible();
});

test("a stray Enter in the status list moves nothing", async ({ page, project, open }) => {
  const [id = ""] = await project.seed([IN_PROGRESS]);
  await open(project);
  await expect(issueRow(page, id)).toBeVisible();
  await press(page, "j", "s");
  await expect(page.getByRole("option", { name: "In progress" })).toHaveAttribute("aria-selected", "true");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toBeHidden();
  expect(await statusOf(project, id)).toBe("in_progress");
});

test("s does not move an issue that an agent has only just started", async ({ page, project, open }) => {
  const [id = ""] = await project.seed([{}]);
  await open(project);
  await expect(issueRow(page, id)).toBeVisible();
  await page.keyboard.press("j");
  await stopTime(page);
  await project.td("start", id);
  await expect(issueRow(page, id).getByRole("img", { name: "In progress" })).toBeVisible();
  await page.keyboard.press("s");
  await expect(tooSoon(page)).toBeVisible();
  await expect(page.getByRole("dialog")).toBeHidden();
});

const TURNING_AWAY: Record<string, (page: Page) => Promise<unknown>> = {
  "a click in the search box": (page) => page.getByRole("searchbox").click(),
  "the palette": (page) => page.keyboard.press("ControlOrMeta+k"),
  "another window": (page) => page.evaluate(() => dispatchEvent(new Event("blur"))),
  "typing a word": (page) => page.keyboard.type("bug"),
};

for (const [name, turnAway] of Object.entries(TURNING_AWAY)) {
  test(`${name} puts a lifted card back`, async ({ page, project, open }) => {
    const [id = ""] = await project.seed([{ title: "The login bug" }]);
    await goToBoard(page, await open(project));
    await card(page, id).focus();
    await dragByKeys(page, "ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight");
    await expect(announcer(page)).toHaveText("Closed: Close");
    await turnAway(page);
    await expect(announcer(page)).toHaveText(`${id} stays where it was.`);
    await page.keyboard.type(" bug");
    expect(await statusOf(project, id)).toBe("open");
  });
}

test("a held Space lifts a card and does not drop it", async ({ page, project, open }) => {
  const [id = ""] = await project.seed([{}]);
  await goToBoard(page, await open(project));
  await card(page, id).focus();
  await holdKey(page, "Space", () => press(page, "ArrowRight", "ArrowRight"));
  await expect(announcer(page)).toHaveText("Blocked: Block");
  expect(await statusOf(project, id)).toBe("open");
});

test("a card that a live update has just put under the pointer is not picked up", async ({ page, project, open }) => {
  const [first = "", next = ""] = await project.seed([{ ...IN_REVIEW, priority: "P0" }, IN_REVIEW]);
  await goToBoard(page, await open(project));
  await card(page, first).hover();
  const { x, y } = await pointIn(card(page, first));
  await stopTime(page);
  await project.td("approve", first);
  await expect(card(cell(page, "Closed"), first)).toBeVisible();
  await page.mouse.down();
  await page.mouse.move((await pointIn(cell(page, "Closed"))).x, y, { steps: 4 });
  await page.mouse.up();
  await page.mouse.move(x, y);
  await expect(tooSoon(page)).toContainText(next);
  expect(await statusOf(project, next)).toBe("in_review");
});

test("a card that an agent has only just submitted is not lifted", async ({ page, project, open }) => {
  const id = await project.create("Work that is submitted before the lift");
  await project.td("start", id);
  await goToBoard(page, await open(project));
  await card(page, id).focus();
  await stopTime(page);
  await project.td("review", id);
  await expect(card(cell(page, "In review"), id)).toBeFocused();
  await press(page, "Space", "ArrowRight", "Space");
  await expect(tooSoon(page)).toBeVisible();
  expect(await statusOf(project, id)).toBe("in_review");
});

test("a comment since the submission is in view, and holds the verdict", async ({ page, project, open }) => {
  const id = await project.submit("Work that someone objects to");
  await openItem(page, await open(project), project, id);
  await project.as("other").td("comment", id, "Do not approve, this loses data");
  await expect(page.getByRole("region", { name: "Comments on this submission" })).toContainText("loses data");
  await approveByKey(page);
  await expect(page.getByRole("alert")).toContainText("Nothing was approved: the comments changed");
  expect(await statusOf(project, id)).toBe("in_review");
});
