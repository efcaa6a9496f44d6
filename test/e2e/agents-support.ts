import type { Locator, Page } from "@playwright/test";
import { expect } from "#test/support/browser.ts";

export const cardOf = (page: Page, name: string): Locator => page.getByRole("article", { name, exact: true });
export const feedOf = (page: Page): Locator => page.getByRole("list", { name: "Feed" });

/** Chooses a value in one of the feed's filters. */
export async function filterBy(page: Page, filter: string, value: string): Promise<void> {
  await page.getByTitle(`Filter by ${filter}`).click();
  await page.getByRole("option", { name: value }).click();
  await page.keyboard.press("Escape");
}

/** Waits until the feed has this many entries, most of which are not drawn. */
export const expectFeedLength = (page: Page, length: number) =>
  expect(feedOf(page).getByRole("listitem").first()).toHaveAttribute("aria-setsize", String(length));
