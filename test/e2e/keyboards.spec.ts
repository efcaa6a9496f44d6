import type { Page } from "@playwright/test";
import { expect, issueRows, openPanel, panelOf, test } from "#test/support/browser.ts";

const CONTROL = 2;

/** Playwright knows only the US layout. */
async function strike(page: Page, key: string, code: string, modifiers = 0): Promise<void> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key, code, modifiers });
  await devtools.send("Input.dispatchKeyEvent", { type: "keyUp", key, code, modifiers });
}

test("shortcuts work with a Cyrillic layout", async ({ page, project, open }) => {
  await project.seed([{}]);
  await open(project);
  await expect(issueRows(page)).toHaveCount(1);
  await strike(page, "о", "KeyJ");
  await expect(issueRows(page)).toHaveAttribute("aria-current", "true");
  await strike(page, "л", "KeyK", CONTROL);
  await expect(page.getByRole("dialog", { name: "Command palette" })).toBeVisible();
});

test("a held key changes the address no faster than Safari allows", async ({ page, project, open }) => {
  const [id = ""] = await project.seed([{ priority: "P0" }, ...Array.from({ length: 30 }, () => ({}))]);
  await open(project);
  await openPanel(page, id);
  const { changes, ms } = await panelOf(page).evaluate(async (panel) => {
    let changes = 0;
    addEventListener("replaceState", () => changes++);
    const start = performance.now();
    for (let count = 0; count < 20; count++) {
      panel.dispatchEvent(new KeyboardEvent("keydown", { key: "j", repeat: true, bubbles: true, cancelable: true }));
      await new Promise(requestAnimationFrame);
    }
    return { changes, ms: performance.now() - start };
  });
  expect(changes).toBeGreaterThan(0);
  expect(changes).toBeLessThanOrEqual(1 + ms / 100);
});

test("a pressed button has the explicit tabindex without which Safari gives it no focus", async ({
  page,
  project,
  open,
}) => {
  await open(project);
  const button = page.getByRole("button", { name: "Filter", exact: true });
  await button.click();
  await expect(button).toHaveAttribute("tabindex", "0");
});
