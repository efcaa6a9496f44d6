import { join } from "node:path";
import type { Browser, Page } from "@playwright/test";

/** An element that holds all of `texts` and none of `without`: the first that matches `selector`, or the body. */
export interface Sight {
  texts?: string[];
  without?: string[];
  selector?: string;
}

/** When a sight was first painted, and when the whole view was. */
interface Painted {
  first: number;
  whole: number;
}

declare global {
  interface Window {
    paintedWith(sight: Sight): Promise<Painted>;
    firstPaintedWith(text: string): Promise<number>;
    firstCode: Promise<number>;
    frameRate(duration: number, step?: () => void): Promise<number>;
    awaited: Promise<Painted>;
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

/** From the last key or click that `act` makes, until the whole view is painted. */
export async function afterInput(page: Page, sight: Sight, act: () => Promise<unknown>): Promise<number> {
  await lookOutFor(page, sight);
  await act();
  return (await paintedAt(page)).whole - (await page.evaluate(() => window.lastInput));
}

/** From the end of a command until the whole view is painted. */
export async function afterExit(page: Page, sight: Sight, run: () => Promise<unknown>): Promise<number> {
  await lookOutFor(page, sight);
  await run();
  const exited = now();
  return (await paintedAt(page)).whole - exited;
}

/** The pointer comes from elsewhere and clicks at once. */
export async function afterClick(page: Page, sight: Sight, selector: string): Promise<number> {
  const box = await page.locator(selector).first().boundingBox();
  if (!box) throw new Error(`${selector} is not shown.`);
  const delay = await afterInput(page, sight, () => page.mouse.click(box.x + box.width / 2, box.y + box.height / 2));
  await page.mouse.move(0, 0);
  return delay;
}
