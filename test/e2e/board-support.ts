import type { Locator, Page } from "@playwright/test";
import { expect } from "#test/support/browser.ts";
import type { Dashboard } from "#test/support/dashboard.ts";
import type { ScratchProject } from "#test/support/project.ts";

export const cell = (page: Page, name: string) => page.getByRole("list", { name, exact: true });
export const card = (within: Page | Locator, id: string) => within.locator(`[data-card$="/${id}"] a`);
export const announcer = (page: Page) => page.locator("[data-announcer]");

export const goToBoard = (page: Page, { origin }: Dashboard, query = "") => page.goto(`${origin}/board?${query}`);

export function cardIds(list: Locator): Promise<Array<string | undefined>> {
  return list.locator("[data-card]").evaluateAll((items) => items.map((item) => item.dataset.card?.split("/")[1]));
}

export const expectInTd = (project: ScratchProject, id: string, fields: Record<string, unknown>) =>
  expect.poll(() => project.json("show", id)).toMatchObject(fields);

/** A point across the middle of an element, `down` of the way from its top to its bottom. */
export async function pointIn(element: Locator, down = 0.5) {
  const box = await element.boundingBox();
  if (!box) throw new Error(`${element} is not on screen`);
  return { x: box.x + box.width / 2, y: box.y + box.height * down };
}

export async function pickUp(page: Page, id: string, within: Page | Locator = page): Promise<void> {
  await card(within, id).hover();
  const { x, y } = await pointIn(card(within, id));
  await page.mouse.down();
  await page.mouse.move(x + 6, y);
  await expect(announcer(page)).toContainText(`Holding ${id}`);
}

export async function dropOn(page: Page, target: Locator, down?: number): Promise<void> {
  const { x, y } = await pointIn(target, down);
  await page.mouse.move(x, y, { steps: 2 });
  await page.mouse.up();
  // dnd-kit swallows clicks for 50 ms after a drop, sooner than anyone could make one. This timer ends after its own.
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 50)));
}

export async function drag(page: Page, id: string, target: Locator, down?: number): Promise<void> {
  await pickUp(page, id);
  await dropOn(page, target, down);
}

/** Lifts the focused card, and presses these keys. */
export async function dragByKeys(page: Page, ...keys: string[]): Promise<void> {
  await page.keyboard.press("Space");
  await expect(announcer(page)).toContainText("Holding");
  for (const key of keys) await page.keyboard.press(key);
}
