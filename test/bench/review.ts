import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, Page } from "@playwright/test";
import { keyOf } from "#test/support/browser.ts";
import type { ScratchProject } from "#test/support/project.ts";
import type { Tracker } from "#test/support/tracker.ts";
import { scrolling } from "./frames.ts";
import type { Projects } from "./projects.ts";
import type { Note } from "./results.ts";
import { median, newTab } from "./stopwatch.ts";
import { startCrit, startTower } from "./subjects.ts";

const SIZES = [15, 500];
const SAMPLES = 7;
/** In every changed line. */
const WORD = "recalculated";

/** A branch on which each file of 120 lines is changed in three places, and its issue in review. */
async function submit(project: ScratchProject, count: number, seed: number): Promise<string> {
  const files = (isChanged: (line: number, file: number) => boolean) =>
    Object.fromEntries(
      Array.from({ length: count }, (_, file) => {
        const lines = Array.from({ length: 120 }, (_, line) => {
          const call = isChanged(line, file) ? `${WORD}(input, { retries: ${line} })` : "compute(input)";
          return `export const value${file}x${line} = await ${call} ?? "none";\n`;
        });
        return [`src/part${file % 12}/file${file}.ts`, lines.join("")];
      }),
    );
  await project.commit(
    "Base",
    files(() => false),
  );
  await project.git("checkout", "--quiet", "-b", "topic");
  const id = await project.create("Recalculate the values", "--priority", "P0");
  await project.td("start", id);
  await project.commit(
    "Recalculate",
    files((line, file) => (line + file * seed) % 40 < 6),
  );
  await project.td("review", id);
  return id;
}

async function startReview(projects: Projects, tracker: Tracker, count: number) {
  const project = await projects.seeded(tracker, 1000);
  const id = await submit(project, count, projects.seed);
  const dashboard = await startTower([project]);
  await dashboard.settled();
  const link = `${dashboard.origin}/inbox?item=${await keyOf(dashboard, project, id)}#key=${dashboard.secret}`;
  return { project, link, stop: () => dashboard.stop() };
}

/** What the browser needs for any page at all. */
async function startFloor() {
  const server = createServer((_, response) => response.setHeader("content-type", "text/html").end(`<p>${WORD}`));
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { link: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, stop: async () => server.close() };
}

/** From the start of the navigation until the first changed line is painted. */
async function load(page: Page, link: string): Promise<number> {
  await page.goto(link, { waitUntil: "commit" });
  const time = await page.evaluate(() => window.firstCode);
  await sleep(1000);
  await page.goto("about:blank");
  return time;
}

async function tabFor(browser: Browser): Promise<Page> {
  const page = await newTab(browser, {});
  await page.addInitScript((word) => Object.assign(window, { firstCode: window.firstPaintedWith(word) }), WORD);
  return page;
}

/** The servers are running, and take turns. */
export async function openingReviews(
  browser: Browser,
  projects: Projects,
  trackers: Tracker[],
  crit: string | undefined,
  column: (name: string) => Note,
): Promise<void> {
  for (const size of SIZES) {
    const entrants = [];
    for (const tracker of trackers)
      entrants.push({ name: `on ${tracker.kind}`, ...(await startReview(projects, tracker, size)) });
    const [{ project } = {}] = entrants;
    if (crit && project) entrants.unshift({ name: "crit", ...(await startCrit(crit, project)) });
    entrants.push({ name: "one line of HTML", ...(await startFloor()) });
    const times = entrants.map((entrant) => ({ ...entrant, cold: [] as number[], warm: [] as number[] }));
    for (let sample = 0; sample < SAMPLES; sample++) {
      for (const { link, cold, warm } of times) {
        const page = await tabFor(browser);
        cold.push(await load(page, link));
        warm.push(await load(page, link));
        await page.context().close();
      }
    }
    for (const { name, cold, warm, stop } of times) {
      column(name)(`${size} files, empty browser cache`, median(cold));
      column(name)(`${size} files, visited before`, median(warm));
      await stop();
    }
  }
}

export async function scrollingReview(
  browser: Browser,
  projects: Projects,
  tracker: Tracker,
  note: Note,
): Promise<void> {
  const { link, stop } = await startReview(projects, tracker, 2000);
  const page = await tabFor(browser);
  await page.goto(link);
  await page.evaluate(() => window.firstCode);
  await sleep(2000);
  note("Scrolling a review from its top", await scrolling(page, "[data-scroller]"));
  await page.locator("[data-scroller]").evaluate((scroller) => scroller.scrollTo(0, scroller.scrollHeight * 0.9));
  await sleep(1000);
  note("The same near its end", await scrolling(page, "[data-scroller]"));
  await page.context().close();
  await stop();
}
