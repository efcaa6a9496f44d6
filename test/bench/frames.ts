import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, Page } from "@playwright/test";
import type { ScratchProject } from "#test/support/project.ts";
import type { Note } from "./results.ts";
import { medianOf, newTab } from "./stopwatch.ts";
import { startTower } from "./subjects.ts";

const DURATION = 2000;
/** Pixels a frame: a brisk turn of the wheel. */
const SPEED = 40;

export function scrolling(page: Page, selector: string): Promise<number> {
  const scroll = (element: Element, [duration = 0, speed = 0]: number[]) => {
    let scroller = element;
    while (getComputedStyle(scroller).overflowY !== "auto" && scroller.parentElement) scroller = scroller.parentElement;
    return window.frameRate(duration, () => scroller.scrollBy(0, speed));
  };
  return medianOf(3, () => page.locator(selector).first().evaluate(scroll, [DURATION, SPEED]));
}

/** The pointer sweeps over all the columns, moving once in every frame. */
async function dragging(page: Page): Promise<number> {
  await page.locator("[data-card] a").first().hover();
  await page.mouse.down();
  const rate = await medianOf(3, async () => {
    let done = false;
    const counting = page.evaluate((duration) => window.frameRate(duration), DURATION).finally(() => (done = true));
    for (let step = 0; !done; step++) {
      await page.mouse.move(820 + 500 * Math.sin(step / 20), 450 + 200 * Math.cos(step / 15));
    }
    return counting;
  });
  await page.keyboard.press("Escape");
  await page.mouse.up();
  return rate;
}

export async function frameRates(browser: Browser, project: ScratchProject, note: Note): Promise<void> {
  const dashboard = await startTower([project]);
  await dashboard.settled();
  const page = await newTab(browser, {});
  await page.goto(dashboard.link);
  await page.goto(`${dashboard.origin}/?group=none`);
  await sleep(2000);
  note("Scrolling the list", await scrolling(page, "ul[aria-label=Issues]"));
  await page.goto(`${dashboard.origin}/board`);
  await sleep(2000);
  note("Dragging on the board", await dragging(page));
  note("Scrolling the board", await scrolling(page, "[data-card]"));
  await page.close();
  await dashboard.stop();
}
