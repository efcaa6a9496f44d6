import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, BrowserContext, Page } from "@playwright/test";
import type { ScratchProject } from "#test/support/project.ts";
import type { SeedIssue } from "#test/support/seed.ts";
import { idOf, LEADERS, markerOf } from "./backlog.ts";
import type { Note } from "./results.ts";
import { afterExit, afterInput, lookOutFor, medianOf, newTab, now, paintedAt, press } from "./stopwatch.ts";
import type { Subject } from "./subjects.ts";

const WRITES = 15;
const FIRST_ROWS = { texts: [markerOf(0)] };
const GOLDEN = 0.618_034;

/** Pauses spread evenly over td's two-second poll, so that no tool is measured at a lucky phase. */
const pauseBefore = (write: number) => sleep(300 + ((write * GOLDEN) % 1) * 2000);

async function agentWrites(page: Page, project: ScratchProject, note: Note): Promise<void> {
  const network = await page.context().newCDPSession(page);
  let bytes = 0;
  network.on("Network.dataReceived", ({ dataLength }) => (bytes += dataLength));
  network.on("Network.webSocketFrameReceived", ({ response }) => (bytes += Buffer.byteLength(response.payloadData)));
  await network.send("Network.enable");
  const delay = await medianOf(WRITES, async (write) => {
    const leader = write % LEADERS;
    const title = `Edited ${write} times by an agent ${markerOf(leader)}`;
    await lookOutFor(page, { texts: [title] });
    await pauseBefore(write);
    return afterExit(page, () => project.td("update", idOf(leader), "--title", title));
  });
  await sleep(2500);
  await network.detach();
  note("Agent's CLI write exits → shown (ms)", delay);
  note("Sent to the page per agent write (KB)", bytes / WRITES / 1000);
}

/** One key turns the full list into the issues with that word, which lie far down in it. */
async function search(page: Page, issues: SeedIssue[]): Promise<number> {
  const wanted = issues.flatMap(({ status, priority }, index) => (status === "open" && priority === "P3" ? index : []));
  const box = page.getByPlaceholder(/^search/i);
  return medianOf(11, async (sample) => {
    const word = markerOf(wanted.at(-1 - sample) ?? 0);
    // All but the last character are put in unannounced.
    await box.evaluate(
      (input: HTMLInputElement, start) => {
        input.focus();
        Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value")?.set?.call(input, start);
      },
      word.slice(0, -1),
    );
    const sight = { texts: [word], without: FIRST_ROWS.texts };
    const delay = await afterInput(page, sight, () => page.keyboard.press(word.slice(-1)));
    await sleep(300);
    await lookOutFor(page, FIRST_ROWS);
    await box.fill("");
    await paintedAt(page);
    await sleep(500);
    return delay;
  });
}

function openHandoffs(page: Page): Promise<number> {
  return medianOf(LEADERS, async (leader) => {
    const marker = markerOf(leader);
    const delay = await afterInput(page, { texts: [`Finished step${marker}`] }, () => press(page, `text=${marker}`));
    await sleep(200);
    await page.goBack();
    await sleep(700);
    return delay;
  });
}

async function firstRows(page: Page, load: () => Promise<unknown>): Promise<number> {
  await sleep(500);
  await load();
  return (await paintedAt(page)) - (await page.evaluate(() => performance.timeOrigin));
}

function reloads(page: Page): Promise<number> {
  return medianOf(9, async () => {
    await sleep(500);
    return firstRows(page, () => page.reload({ waitUntil: "commit" }));
  });
}

/** A new tab has a process of its own, with nothing compiled yet; the files are in the browser's cache. */
function newTabs(context: BrowserContext, address: string): Promise<number> {
  return medianOf(9, async () => {
    const page = await context.newPage();
    const delay = await firstRows(page, () => page.goto(address, { waitUntil: "commit" }));
    await page.close();
    return delay;
  });
}

function processStarts(browser: Browser, subject: Subject, project: ScratchProject): Promise<number> {
  return medianOf(9, async () => {
    const page = await newTab(browser, FIRST_ROWS);
    await sleep(500);
    const began = now();
    const running = await subject.start(project);
    await page.goto(running.link, { waitUntil: "commit" });
    const delay = (await paintedAt(page)) - began;
    await page.context().close();
    await running.stop();
    return delay;
  });
}

/** What every dashboard can do, found by its visible text alone. */
export async function headline(
  browser: Browser,
  subject: Subject,
  project: ScratchProject,
  issues: SeedIssue[],
  note: Note,
): Promise<void> {
  const running = await subject.start(project);
  const page = await newTab(browser, FIRST_ROWS);
  await page.goto(running.link);
  await paintedAt(page);
  await running.settled();
  await sleep(2000);
  await agentWrites(page, project, note);
  note("Search keystroke → rows (ms)", await search(page, issues));
  note("Press on a row → handoff shown (ms)", await openHandoffs(page));
  note("Reload → first rows (ms)", await reloads(page));
  const [context, address] = [page.context(), page.url()];
  await page.close();
  note("New tab → first rows (ms)", await newTabs(context, address));
  await context.close();
  await running.stop();
  note("Process start → first rows (ms)", await processStarts(browser, subject, project));
}
