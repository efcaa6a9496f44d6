import { expect, openPanel, test } from "#test/support/browser.ts";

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
