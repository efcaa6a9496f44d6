import { expect, openPanel, test } from "#test/support/browser.ts";
import { FaultProxy } from "#test/support/proxy.ts";
import { hold } from "./editing-support.ts";

test("a text box fits its text when it is narrowed", async ({ page, project, open }) => {
  const [id = ""] = await project.seed([{}]);
  await open(project);
  const box = (await openPanel(page, id)).getByRole("textbox", { name: "Comment" });
  await box.fill(`${"word ".repeat(40)}\n`);
  await page.setViewportSize({ width: 390, height: 900 });
  expect(await box.evaluate(({ scrollHeight, clientHeight }) => scrollHeight - clientHeight)).toBe(0);
});

test("a click beside a dialog closes it, and a drag out of it does not", async ({ page, project, open }) => {
  await open(project);
  await page.keyboard.press("c");
  const dialog = page.getByRole("dialog", { name: "New issue" });
  await dialog.getByRole("heading").hover();
  await page.mouse.down();
  await page.mouse.move(5, 5);
  await page.mouse.up();
  await dialog.click({ position: { x: 5, y: 50 } });
  await page.mouse.click(5, 5);
  await expect(dialog).toBeHidden();
});

test("typing on while a new issue is sent leaves no draft of it behind", async ({ page, project, open }) => {
  const proxy = await FaultProxy.start(project);
  await open(project);
  const release = hold(proxy, /^POST .*issues$/);
  await page.keyboard.type("cThe first of several issues\nc");
  release();
  await expect(page.getByText(/^Created td-/)).toBeVisible();
  await expect(page.getByRole("dialog")).toBeHidden();
  await page.keyboard.press("c");
  await expect(page.getByRole("textbox", { name: "Title" })).toBeEmpty();
});
