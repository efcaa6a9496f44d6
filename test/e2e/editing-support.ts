import type { Page } from "@playwright/test";
import { gate } from "#test/support/gate.ts";
import type { FaultProxy } from "#test/support/proxy.ts";

export async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
}

/** Types into the list that has just opened, and takes its first option. */
export async function pick(page: Page, typed: string): Promise<void> {
  await page.getByRole("combobox").and(page.locator(":focus")).fill(typed);
  await page.keyboard.press("Enter");
}

/** Keeps the next request that matches from the tracker, until the result is called. */
export function hold(proxy: FaultProxy, pattern: RegExp): () => void {
  const { opened, open } = gate();
  proxy.inject(pattern, { delay: () => opened });
  return open;
}
