import type { Locator, Page } from "@playwright/test";
import { expect, openPanel, test } from "#test/support/browser.ts";

const LONG = Array.from({ length: 30 }, (_, index) => `Paragraph ${index}`).join("\n\n");

/** As in Safari. */
const withoutAnchoring = (page: Page) => page.addStyleTag({ content: "* { overflow-anchor: none }" });

/** Where a box is drawn in the next frame. */
const topOf = (box: Locator) =>
  box.evaluate(async (element) => {
    await new Promise(requestAnimationFrame);
    return element.getBoundingClientRect().top;
  });

async function expectToStay(box: Locator, change: () => Promise<unknown>): Promise<void> {
  await box.click();
  await box.page().keyboard.type("Half a thought");
  const before = await topOf(box);
  await change();
  expect(Math.abs((await topOf(box)) - before)).toBeLessThanOrEqual(1);
}

for (const [change, description, typed] of [
  ["appends", "first second\n\nAppended", "first my second\n\nAppended"],
  ["writes on both sides of it", "Above\n\nfirst second\n\nBelow", "Above\n\nfirst my second\n\nBelow"],
] as const) {
  test(`the caret stays between its words when an agent ${change}`, async ({ page, project, open }) => {
    const [id = ""] = await project.seed([{ description: "first second" }]);
    await open(project);
    const panel = await openPanel(page, id);
    await page.keyboard.press("D");
    const box = panel.getByRole("textbox", { name: "Description" });
    for (const _ of "second") await box.press("ArrowLeft");
    await project.td("update", id, "--description", description);
    await expect(box).toHaveValue(description);
    await page.keyboard.type("my ");
    await expect(box).toHaveValue(typed);
  });
}

test("a selection keeps its words when an agent changes the text around it", async ({ page, project, open }) => {
  const [id = ""] = await project.seed([{ title: "Mend the parser of dates" }]);
  await open(project);
  const panel = await openPanel(page, id);
  await page.keyboard.press("T");
  const box = panel.getByRole("textbox", { name: "Title" });
  for (const _ of "dates") await box.press("Shift+ArrowLeft");
  await project.td("update", id, "--title", "Rewrite the parser of dates today");
  await expect(box).toHaveValue(/today/);
  await page.keyboard.type("times");
  await expect(box).toHaveValue("Rewrite the parser of times today");
});

for (const { panelIs, description, anchoring } of [
  { panelIs: "too short to scroll", description: "", anchoring: true },
  { panelIs: "scrolled", description: LONG, anchoring: true },
  { panelIs: "scrolled, in a browser that anchors nothing", description: LONG, anchoring: false },
]) {
  test(`the comment box stays put under an agent's log when the panel is ${panelIs}`, async ({
    page,
    project,
    open,
  }) => {
    const [id = ""] = await project.seed([{ description }]);
    await open(project);
    if (!anchoring) await withoutAnchoring(page);
    const panel = await openPanel(page, id);
    await expectToStay(panel.getByRole("textbox", { name: "Comment" }), async () => {
      await project.td("log", id, LONG.replaceAll("Paragraph", "Step"));
      await expect(panel).toContainText("Step 29");
    });
  });
}

for (const width of [1440, 800]) {
  test(`an answer's box stays put when the work changes, at ${width} px`, async ({ page, project, open }) => {
    await page.setViewportSize({ width, height: 900 });
    const id = await project.create("Choose a format for the export");
    await project.td("start", id);
    await project.td("handoff", id, "--done", "Both work", "--uncertain", "CSV or JSON?");
    await project.td("review", id);
    await open(project);
    await page.keyboard.type("gn");
    await page.getByRole("list", { name: "Inbox" }).getByRole("link").click();
    await withoutAnchoring(page);
    await expectToStay(page.getByRole("textbox", { name: "Your answer" }), async () => {
      await project.td("update", id, "--title", `Choose ${"a very long format ".repeat(4)}for the export`);
      await expect(page.getByRole("article", { name: "The work" })).toContainText("very long");
    });
  });
}

test("what is being read stays put when text arrives above it", async ({ page, project, open }) => {
  const [id = ""] = await project.seed([{ description: LONG, logs: [{ message: `${LONG}\n\nThe end` }] }]);
  await open(project);
  await withoutAnchoring(page);
  const panel = await openPanel(page, id);
  const line = panel.getByText("The end");
  await line.scrollIntoViewIfNeeded();
  const before = await topOf(line);
  await project.td("update", id, "--description", `${LONG}\n\nOne more`);
  await expect(panel).toContainText("One more");
  expect(Math.abs((await topOf(line)) - before)).toBeLessThanOrEqual(1);
});
