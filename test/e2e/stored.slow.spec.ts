import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { expect, goToPage, issueRows, openItem, openPanel, projectStates, test } from "#test/support/browser.ts";
import { startDashboard } from "#test/support/dashboard.ts";
import { gate } from "#test/support/gate.ts";
import { startAnother, valueFiles, valuesFolder, valuesOnDisk } from "#test/support/values.ts";
import { commentBox, expectDrafts, keptInBrowser, openCommentBox, otherBrowser } from "./stored-support.ts";

const offline = (page: Page) => expect(page.getByText("Offline: td-tower is not answering")).toBeVisible();

test("a draft is taken up on another port after a restart, and the browser keeps no copy", async ({
  page,
  project,
  sandbox,
  open,
}) => {
  const [id = ""] = await project.seed([{}]);
  const first = await open(project);
  await openPanel(page, id);
  await commentBox(page).fill("Half a thought");
  await expectDrafts(sandbox, ["Half a thought"]);
  await expect.poll(() => keptInBrowser(page)).toEqual([]);
  await first.stop();
  await expect(await openCommentBox(page, await startAnother(project), id)).toHaveValue("Half a thought");
});

test("a draft is typed in turns, and sent, by two browsers on two dashboards", async ({
  page,
  browser,
  project,
  sandbox,
}) => {
  const [id = ""] = await project.seed([{}]);
  const here = await openCommentBox(page, await startAnother(project), id);
  const there = await openCommentBox(await otherBrowser(browser, sandbox), await startAnother(project), id);
  await here.fill("One");
  await expect(there).toHaveValue("One");
  await there.fill("One, two");
  await expect(here).toHaveValue("One, two");
  await here.press("ControlOrMeta+Enter");
  await expect(there).toHaveValue("");
  await expect.poll(() => valuesOnDisk(sandbox)).toEqual({});
  expect(await project.json("comments", id)).toMatchObject([{ text: "One, two" }]);
});

test("ticks, snoozes and settings show live in another browser", async ({ page, browser, project, sandbox, open }) => {
  const [id = ""] = await project.seed([{ status: "in_review", acceptance: "- It works" }]);
  const dashboard = await open(project);
  const other = await otherBrowser(browser, sandbox);
  await other.goto(dashboard.link);
  await expect(projectStates(other, "live")).toBeVisible();
  for (const each of [other, page]) await openItem(each, dashboard, project, id);
  await page.getByRole("checkbox", { name: "It works" }).check();
  await expect(other.getByRole("checkbox", { name: "It works" })).toBeChecked();

  for (const each of [other, page]) await goToPage(each, "Inbox");
  await page.getByRole("button", { name: "Theme: system" }).click();
  await page.getByRole("button", { name: "Dismiss until it changes" }).click();
  await expect(other.getByRole("button", { name: "1 snoozed or dismissed" })).toBeVisible();
  await expect(other.locator("html")).toHaveCSS("color-scheme", "dark");
});

test("a new snooze clears away those that have run out", async ({ page, project, sandbox, open }) => {
  const [id = ""] = await project.seed([{ status: "in_review" }]);
  const over = { name: "snooze:review api/td-1", value: "1 stamp", changed: 1, base: 0, series: "earlier" };
  await (await open(project)).call("PUT", "/api/values", [over]);
  await goToPage(page, "Inbox");
  await page.getByRole("button", { name: "Dismiss until it changes" }).click();
  const snoozes = () => Object.keys(valuesOnDisk(sandbox)).filter((name) => name.startsWith("snooze:"));
  await expect.poll(snoozes).toEqual([expect.stringContaining(id)]);
});

test("the chosen theme is there before any script runs", async ({ page, browser, project, sandbox, open }) => {
  const { origin } = await open(project);
  await page.getByRole("button", { name: "Theme: system" }).click();
  await expect.poll(() => valuesOnDisk(sandbox)).toEqual({ theme: "dark" });
  const withoutScripts = await browser.newPage({ javaScriptEnabled: false });
  await withoutScripts.goto(`${origin}/board`);
  await expect(withoutScripts.locator("html")).toHaveCSS("color-scheme", "dark");
  await withoutScripts.close();
});

test("a late echo neither undoes typing nor moves the caret", async ({ page, context, project, sandbox, open }) => {
  const [id = ""] = await project.seed([{}]);
  const dashboard = await open(project);
  const otherTab = await openCommentBox(await context.newPage(), dashboard, id);
  await openPanel(page, id);
  const [asked, answer] = [gate(), gate()];
  await page.route("**/api/values", async (route) => {
    asked.open();
    await answer.opened;
    await route.continue();
  });
  await commentBox(page).fill("<>");
  await asked.opened;
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("typed before the echo, ");
  answer.open();
  await page.keyboard.type("and all through those that follow", { delay: 15 });
  const whole = "<typed before the echo, and all through those that follow>";
  await expectDrafts(sandbox, [whole]);
  for (const box of [commentBox(page), otherTab]) await expect(box).toHaveValue(whole);
});

test("text that two tabs type in an outage outlives them both", async ({ page, context, project, sandbox, open }) => {
  const [id = ""] = await project.seed([{}]);
  const dashboard = await open(project);
  await openPanel(page, id);
  const second = await openCommentBox(await context.newPage(), dashboard, id);
  await commentBox(page).fill("Before");
  await expectDrafts(sandbox, ["Before"]);
  await dashboard.stop();
  await offline(page);
  await commentBox(page).fill("Begun here");
  await expect(second).toHaveValue("Begun here");
  await second.fill("Begun here, ended there");
  await second.page().close();
  await page.goto("about:blank");

  const restarted = await startDashboard(sandbox, [], { port: dashboard.port });
  await expect(await openCommentBox(page, restarted, id)).toHaveValue("Begun here, ended there");
  await expectDrafts(sandbox, ["Begun here, ended there"]);
});

test("text typed in an outage joins what another browser typed meanwhile", async ({
  page,
  browser,
  project,
  sandbox,
  open,
}) => {
  const [id = ""] = await project.seed([{}]);
  const dashboard = await open(project);
  await openPanel(page, id);
  await dashboard.stop();
  await commentBox(page).fill("Typed offline");
  const there = await openCommentBox(await otherBrowser(browser, sandbox), await startAnother(project), id);
  await there.fill("Typed elsewhere");
  await expectDrafts(sandbox, ["Typed elsewhere"]);
  await startDashboard(sandbox, [], { port: dashboard.port });
  for (const box of [commentBox(page), there]) await expect(box).toHaveValue("Typed elsewhere\n\nTyped offline");
});

test("a tab that was offline does not bring back a draft that was sent meanwhile", async ({
  page,
  browser,
  project,
  sandbox,
  open,
}) => {
  const [id = ""] = await project.seed([{}]);
  const dashboard = await open(project);
  await openPanel(page, id);
  await commentBox(page).fill("Ready to go");
  await expectDrafts(sandbox, ["Ready to go"]);
  await expect.poll(() => keptInBrowser(page)).toEqual([]);
  await dashboard.stop();
  const there = await openCommentBox(await otherBrowser(browser, sandbox), await startAnother(project), id);
  await there.press("ControlOrMeta+Enter");
  await expectDrafts(sandbox, []);
  await startDashboard(sandbox, [], { port: dashboard.port });
  await expect(commentBox(page)).toHaveValue("");
});

test("a write whose answer one dashboard lost is not sent again through another", async ({
  page,
  browser,
  project,
  sandbox,
  open,
}) => {
  const [id = ""] = await project.seed([{}]);
  const first = await open(project);
  const there = await openCommentBox(await otherBrowser(browser, sandbox), await startAnother(project), id);
  await openPanel(page, id);
  const saved = gate();
  await page.route("**/comments", (route) => route.fetch().then(saved.open));
  await commentBox(page).fill("Said only once");
  await commentBox(page).press("ControlOrMeta+Enter");
  await saved.opened;
  await page.close();
  await first.stop();

  await expect(there).toHaveValue("Said only once");
  await there.press("ControlOrMeta+Enter");
  await expect(there).toHaveValue("");
  expect(await project.json("comments", id)).toMatchObject([{ text: "Said only once" }]);
});

const BROKEN_STORAGE = {
  full: () => {
    for (let size = 2 ** 22; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`filler ${localStorage.length}`, "x".repeat(size));
        size *= 2;
      } catch {
        // A smaller piece may still fit.
      }
    }
  },
  blocked: () => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied for this document.", "SecurityError");
      },
    });
  },
};

for (const [state, breakStorage] of Object.entries(BROKEN_STORAGE)) {
  test(`with the browser's storage ${state}, text typed through an outage is kept`, async ({
    page,
    project,
    sandbox,
    open,
  }) => {
    const [id = ""] = await project.seed([{}]);
    await page.addInitScript(breakStorage);
    const dashboard = await open(project);
    await openPanel(page, id);
    await dashboard.stop();
    await offline(page);
    await commentBox(page).pressSequentially("Nowhere to put it");

    const question = page.waitForEvent("dialog");
    await page.close({ runBeforeUnload: true });
    await (await question).dismiss();
    const restarted = await startDashboard(sandbox, [], { port: dashboard.port });
    await expectDrafts(sandbox, ["Nowhere to put it"]);
    await page.goto("about:blank");
    await expect(await openCommentBox(page, restarted, id)).toHaveValue("Nowhere to put it");
  });
}

test("a damaged file is named, and the text typed meanwhile is stored once it is gone", async ({
  page,
  project,
  sandbox,
  open,
}) => {
  const [id = ""] = await project.seed([{}]);
  await open(project);
  await openPanel(page, id);
  await commentBox(page).fill("First");
  await expectDrafts(sandbox, ["First"]);
  const [path = ""] = valueFiles(sandbox);
  writeFileSync(path, "{ damaged");
  await commentBox(page).fill("Second");
  await expect(page.getByText(`${path} is damaged`)).toBeVisible();
  await page.reload();
  await expect(commentBox(page)).toHaveValue("Second");
  expect(readFileSync(path, "utf8")).toBe("{ damaged");
  rmSync(path);
  await expectDrafts(sandbox, ["Second"]);
  await expect(page.getByText("is damaged")).toBeHidden();
});

test("a draft that cannot be stored says so, and stays in its box", async ({ page, project, sandbox, open }) => {
  const [id = ""] = await project.seed([{}]);
  mkdirSync(join(valuesFolder(sandbox), ".."), { recursive: true });
  writeFileSync(valuesFolder(sandbox), "A file is in the way");
  await open(project);
  await openPanel(page, id);
  await commentBox(page).fill("Still here");
  await expect(page.getByText("could not store your latest change")).toContainText(valuesFolder(sandbox));
  await commentBox(page).press("ControlOrMeta+Enter");
  await expect.poll(() => project.json("comments", id)).toMatchObject([{ text: "Still here" }]);
});

test("the demo stores nothing, and leaves alone what waits in the browser", async ({ page, sandbox }) => {
  const waiting = "td-tower:v1:draft:comment:real/td-1";
  await page.addInitScript((key) => localStorage.length === 0 && localStorage.setItem(key, "For later"), waiting);
  await page.goto((await startDashboard(sandbox, ["--demo"])).link);
  await issueRows(page).first().click();
  const stored = page.waitForResponse("**/api/values");
  await commentBox(page).fill("Only looking");
  await stored;
  await page.reload();
  await expect(commentBox(page)).toHaveValue("Only looking");
  expect([valuesOnDisk(sandbox), await keptInBrowser(page)]).toEqual([{}, [waiting]]);
});
