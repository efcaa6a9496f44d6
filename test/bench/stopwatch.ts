import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, Page } from "@playwright/test";

/** An element that holds all of `texts` and none of `without`: the first that matches `selector`, or the body. */
export interface Sight {
  texts?: string[];
  without?: string[];
  selector?: string;
}

declare global {
  interface Window {
    paintedWith(sight: Sight): Promise<number>;
    frameRate(duration: number, step?: () => void): Promise<number>;
    awaited: Promise<number>;
    lastInput: number;
  }
}

export const now = () => performance.timeOrigin + performance.now();

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return ((sorted[(sorted.length - 1) >> 1] ?? Number.NaN) + (sorted[sorted.length >> 1] ?? Number.NaN)) / 2;
}

export async function medianOf(count: number, sample: (index: number) => Promise<number>): Promise<number> {
  const values: number[] = [];
  for (let index = 0; index < count; index++) values.push(await sample(index));
  return median(values);
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** A tab with an empty cache, which looks out for `firstSight` in every page that it loads. */
export async function newTab(browser: Browser, firstSight: Sight): Promise<Page> {
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
  await context.addInitScript({ path: join(import.meta.dirname, "in-page.js") });
  await context.addInitScript((sight) => {
    window.awaited = window.paintedWith(sight);
  }, firstSight);
  return context.newPage();
}

/** When the sight that the page is looking out for was painted. */
export const paintedAt = (page: Page) => page.evaluate(() => window.awaited);

export const lookOutFor = (page: Page, sight: Sight) =>
  page.evaluate((wanted) => {
    window.awaited = window.paintedWith(wanted);
  }, sight);

/** From the last key or press that `act` makes, to the painted frame. */
export async function afterInput(page: Page, sight: Sight, act: () => Promise<unknown>): Promise<number> {
  await lookOutFor(page, sight);
  await act();
  return (await paintedAt(page)) - (await page.evaluate(() => window.lastInput));
}

/** From the end of a command to the painted frame with the sight that the page is looking out for. */
export async function afterExit(page: Page, run: () => Promise<unknown>): Promise<number> {
  await run();
  const exited = now();
  return (await paintedAt(page)) - exited;
}

/** As a person does it: the pointer rests on its target for a moment first. */
export async function press(page: Page, selector: string): Promise<void> {
  await page.locator(selector).first().hover();
  await sleep(100);
  await page.mouse.down();
  await page.mouse.up();
}
