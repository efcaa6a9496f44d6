import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, Page } from "@playwright/test";
import type { Dashboard } from "#test/support/dashboard.ts";
import type { ScratchProject } from "#test/support/project.ts";
import type { Tab } from "#test/support/tab.ts";
import type { Note } from "./results.ts";
import { afterClick, afterInput, median, medianOf, newTab, paintedAt, type Sight, timed } from "./stopwatch.ts";
import { startTower } from "./subjects.ts";

const SAMPLES = 5;
const ROWS = "ul[aria-label=Issues] a";
const INBOX_ENTRIES = "ul[aria-label=Inbox] a";
const BULK = 100;

const PAGES = {
  Board: { selector: "[data-card]" },
  Inbox: { selector: INBOX_ENTRIES },
  Agents: { selector: "section[aria-label=Feed] li" },
  Plan: { selector: "section[aria-label=Epics]" },
  Context: { texts: ["at every start"] },
} satisfies Record<string, Sight>;

const sidebarLink = (name: string) => `nav[aria-label=Pages] a:has-text("${name}")`;

async function load(page: Page, { origin }: Dashboard, path = "/"): Promise<void> {
  await page.goto(origin + path);
  await paintedAt(page);
  await sleep(300);
}

/** A page's first showing in a tab is its slowest, so each sample has a fresh load. */
async function firstVisits(page: Page, dashboard: Dashboard, note: Note): Promise<void> {
  for (const [name, sight] of Object.entries(PAGES)) {
    const delay = await medianOf(SAMPLES, async () => {
      await load(page, dashboard);
      return afterClick(page, sight, sidebarLink(name));
    });
    note(`Open ${name}`, delay);
  }
  const byKeys = await medianOf(SAMPLES, async () => {
    await load(page, dashboard);
    return afterInput(page, PAGES.Board, () => page.keyboard.type("gb", { delay: 100 }));
  });
  note("Open Board by its keys", byKeys);
}

/** Ten files of a hundred lines each, in a commit that names the issue. */
async function review(page: Page, dashboard: Dashboard, project: ScratchProject, note: Note): Promise<void> {
  const openInbox = async () => {
    await load(page, dashboard);
    await page.click(sidebarLink("Inbox"));
    await page.waitForSelector(INBOX_ENTRIES);
    await sleep(700);
  };
  await openInbox();
  const [id] = /td-\w+/.exec((await page.getAttribute(INBOX_ENTRIES, "href")) ?? "") ?? [];
  const lines = Array.from({ length: 100 }, (_, line) => `export const value${line} = compute(${line}, "text");\n`);
  const files = Array.from({ length: 10 }, (_, file) => [`src/part${file}.ts`, lines.join("")]);
  await project.commit(`Finish ${id}`, Object.fromEntries(files));
  const delay = await medianOf(SAMPLES, async () => {
    await openInbox();
    return afterClick(page, { texts: ["value0"] }, INBOX_ENTRIES);
  });
  note("Open a review again, with its diff", delay);
}

async function palette(page: Page, dashboard: Dashboard, id: string, note: Note): Promise<void> {
  const found: number[] = [];
  const opened = await medianOf(SAMPLES, async () => {
    await load(page, dashboard, "/?status=in_progress");
    const delay = await afterInput(page, { selector: "dialog [role=option]" }, () => page.keyboard.press("Control+k"));
    await sleep(300);
    const sight = { selector: `dialog [role=option][data-value*="/td-"]` };
    found.push(await afterInput(page, sight, () => page.keyboard.press(id.charAt(3))));
    return delay;
  });
  note("Open the palette", opened);
  note("First key in the palette", median(found));
}

async function query(page: Page, dashboard: Dashboard, api: string, note: Note): Promise<void> {
  const tdq = "status = closed AND priority = P2 AND type = task AND points < 2";
  const delay = await medianOf(SAMPLES, async () => {
    await load(page, dashboard);
    await page.getByRole("searchbox").fill(`?${tdq}`);
    return afterInput(page, { selector: `${ROWS} [aria-label=Closed]` }, () => page.keyboard.press("Enter"));
  });
  note("TDQ", delay);
  const ask = () => dashboard.call("GET", `${api}/query?${new URLSearchParams({ q: tdq })}`);
  note("TDQ: of that, the tracker's answer", await medianOf(SAMPLES, () => timed(ask)));
}

async function edits(page: Page, dashboard: Dashboard, tab: Tab, project: ScratchProject, note: Note): Promise<void> {
  await load(page, dashboard, "/?group=none&sort=oldest");
  await page.keyboard.press("j");
  const own = await medianOf(SAMPLES, async (sample) => {
    const digit = sample % 2 ? "1" : "0";
    await sleep(500);
    const sight = { selector: `${ROWS}[aria-current]`, texts: [`P${digit}`] };
    return afterInput(page, sight, () => page.keyboard.press(digit));
  });
  note("Own edit shown", own);

  const chosen = tab
    .items(project, "rows")
    .toSorted((a, b) => a.created - b.created)
    .slice(0, BULK);
  for (let step = 1; step < chosen.length; step++) await page.keyboard.press("J");
  await sleep(500);
  const saved = await timed(async () => {
    await page.keyboard.press("4");
    await tab.until(() => chosen.every(({ id }) => tab.row(project, id)?.priority === "P4"));
  });
  note("Bulk edit, per issue saved", saved / chosen.length);
}

/** Each feature of td-tower on one project, whatever it holds, in milliseconds. */
export async function features(browser: Browser, project: ScratchProject, note: Note): Promise<void> {
  await project.commit("Instruct the agents", { "CLAUDE.md": "# Notes\n\nRun `td usage` first.\n" });
  const dashboard = await startTower([project]);
  const tab = await (await dashboard.connect()).ready();
  // A new issue, since a log on silent work would take it out of the inbox.
  const id = await project.create("The feed has something to show");
  const page = await newTab(browser, { selector: ROWS });
  await page.goto(dashboard.link);
  await firstVisits(page, dashboard, note);
  if (tab.items(project, "rows").some(({ status }) => status === "in_review")) {
    await review(page, dashboard, project, note);
  }
  await palette(page, dashboard, id, note);
  await query(page, dashboard, tab.api(project), note);
  await edits(page, dashboard, tab, project, note);
  await page.close();
  await dashboard.stop();
}
