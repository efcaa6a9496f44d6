import { expect, issueRow, panelOf, test } from "#test/support/browser.ts";

test("a view that the first rows would get wrong waits for all of them", async ({ page, project, open }) => {
  const [urgent = ""] = await project.seed([{ status: "closed", priority: "P0" }, { priority: "P3" }]);
  const { origin } = await open(project);
  await page.addInitScript(() => {
    new MutationObserver(() => {
      const top = document.querySelector("ul[aria-label=Issues] a");
      if (top) document.body.dataset.firstOnTop ??= top.textContent;
    }).observe(document, { subtree: true, childList: true });
  });
  await page.goto(`${origin}/?group=none`);
  await expect(page.locator("body")).toHaveAttribute("data-first-on-top", new RegExp(urgent));
});

test("a press opens the panel", async ({ page, project, open }) => {
  const [id = ""] = await project.seed([{ description: "As it was", handoffs: [{ done: ["The first half"] }] }]);
  await open(project);
  await issueRow(page, id).hover();
  await page.mouse.down();
  await expect(panelOf(page)).toContainText("As it was");
  await page.mouse.up();
  await page.goBack();
  await expect(panelOf(page)).toBeHidden();
});

test("a press on a page's link opens it, and Back returns in one step", async ({ page, project, open }) => {
  const [id = ""] = await project.seed([{}]);
  await open(project);
  await page.getByRole("link", { name: "Plan" }).hover();
  await page.mouse.down();
  await expect(page.getByRole("heading", { name: "Summary" })).toBeVisible();
  await page.mouse.up();
  await expect(page.locator(":focus")).toHaveCSS("outline-style", "none");
  await page.goBack();
  await expect(issueRow(page, id)).toBeVisible();
  // The link that was pressed must not take the keys that are meant for another page.
  await page.keyboard.type("gb");
  await expect(page.getByRole("link", { name: "Plan" })).not.toBeFocused();
});

test("a page that was built under the resting pointer opens with what changed meanwhile", async ({
  page,
  project,
  open,
}) => {
  const [renamed = "", started = ""] = await project.seed([{ title: "As it was called" }, {}]);
  await open(project);
  const cards = page.locator("[data-card]");
  await page.getByRole("link", { name: "Board" }).hover();
  await expect(cards).toHaveCount(2);
  await project.td("update", renamed, "--title", "As the agent calls it now");
  await project.td("start", started);
  await expect(issueRow(page, started).getByRole("img", { name: "In progress" })).toBeVisible();
  await expect(cards.first()).toBeHidden();

  await page.evaluate(() => {
    const look = () => (document.body.dataset.firstFrame = document.querySelector("main")?.textContent);
    addEventListener("mousedown", () => requestAnimationFrame(look));
  });
  await page.mouse.down();
  await page.mouse.up();
  const firstFrame = new RegExp(`^Board.*${renamed}.*As the agent calls it now.*${started}`, "s");
  await expect(page.locator("body")).toHaveAttribute("data-first-frame", firstFrame);
  await expect(page.getByRole("list", { name: "In progress" })).toContainText(started);
  await page.goBack();
  await expect(cards).toHaveCount(0);
});

test("a tab that is never painted, as in the background, still counts the inbox", async ({ page, project, open }) => {
  await project.seed([{ status: "in_review" }]);
  await page.addInitScript(() => {
    window.requestAnimationFrame = () => 0;
  });
  await open(project);
  await expect(page).toHaveTitle("(1) td-tower");
});

test("on a phone the pressed row gets the focus back", async ({ page, project, open }) => {
  const [id = ""] = await project.seed([{}]);
  await page.setViewportSize({ width: 390, height: 800 });
  await open(project);
  await issueRow(page, id).click();
  await expect(issueRow(page, id)).toBeHidden();
  await expect(panelOf(page).getByRole("region", { name: "Timeline" })).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(issueRow(page, id)).toBeFocused();
});
