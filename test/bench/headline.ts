import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, Page } from "@playwright/test";
import type { ScratchProject } from "#test/support/project.ts";
import type { SeedIssue } from "#test/support/seed.ts";
import { idOf, LEADERS, markerOf, randomSource } from "./backlog.ts";
import type { Note } from "./results.ts";
import { afterClick, afterExit, afterInput, lookOutFor, median, newTab, now, paintedAt } from "./stopwatch.ts";
import type { Subject } from "./subjects.ts";

const SAMPLES = 7;
const FIRST_ROWS = { texts: [markerOf(0)] };
const GOLDEN = 0.618_034;

/** A dashboard, its own copy of the project, and its column of the table. */
export interface Entrant {
  subject: Subject;
  project: ScratchProject;
  note: Note;
}
interface Shown extends Entrant {
  page: Page;
  /** The address of the list, and of the first issue in it. */
  list: string;
  firstIssue: string;
}
/** One sample of each row that it names. */
type Figures = Record<string, number>;

/** Each makes `text` appear on the issue's own view, or in the list if it makes a new issue. */
const WRITES: Array<(id: string, text: string) => string[]> = [
  (id, text) => ["update", id, "--title", text],
  (id, text) => ["log", id, text],
  (id, text) => ["block", id, "--reason", text],
  (id, text) => ["comment", id, text],
  (_, text) => ["create", text],
  (id, text) => ["handoff", id, "--done", text],
];

/** The entrants take turns at each sample, so that a slow spell of the machine hits them all. */
async function inTurns<Each extends Entrant>(
  entrants: Each[],
  samples: number,
  measure: (entrant: Each, sample: number) => Promise<Figures>,
): Promise<void> {
  const taken = new Map(entrants.map((entrant): [Each, Figures[]] => [entrant, []]));
  for (let sample = 0; sample < samples; sample++) {
    for (const [entrant, figures] of taken) figures.push(await measure(entrant, sample));
  }
  for (const [{ note }, figures] of taken) {
    for (const row of Object.keys(figures[0] ?? {})) note(row, median(figures.flatMap((each) => each[row] ?? [])));
  }
}

async function agentWrite({ page, project, list, firstIssue }: Shown, sample: number, index: number): Promise<Figures> {
  const text = `Written by an agent in round${sample}x`;
  const command = WRITES[sample % WRITES.length]?.(idOf(index), text) ?? [];
  if (command[0] === "create") {
    await page.goto(list);
    await page.getByPlaceholder(/^search/i).fill(`round${sample}x`);
  } else {
    await page.goto(firstIssue.replace(idOf(0), idOf(index)));
    await page.getByText(markerOf(index)).first().waitFor();
  }
  const network = await page.context().newCDPSession(page);
  await network.send("Network.enable");
  // Spread evenly over td's two-second poll, so that no tool is measured at a lucky phase.
  await sleep(500 + ((sample * GOLDEN) % 1) * 2000);
  let bytes = 0;
  network.on("Network.dataReceived", ({ dataLength }) => (bytes += dataLength));
  network.on("Network.webSocketFrameReceived", ({ response }) => (bytes += Buffer.byteLength(response.payloadData)));
  const delay = await afterExit(page, { texts: [text] }, () => project.td(...command));
  await network.detach();
  return { "Agent's CLI write exits → shown (ms)": delay, "Sent to the page per write (KB)": bytes / 1000 };
}

async function backToList(page: Page, act: () => Promise<unknown>): Promise<void> {
  await lookOutFor(page, { texts: [markerOf(0), markerOf(1)], without: ["Finished step"] });
  await act();
  await paintedAt(page);
}

/** One key turns the full list into the issue with that word. */
async function search({ page }: Shown, word: string): Promise<Figures> {
  const box = page.getByPlaceholder(/^search/i);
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
  await backToList(page, () => box.fill(""));
  return { "Search keystroke → rows (ms)": delay };
}

const handoffOf = (index: number) => ({ texts: [`Finished step${markerOf(index)}`] });

async function openByClick({ page }: Shown, index: number): Promise<Figures> {
  const delay = await afterClick(page, handoffOf(index), `text=${markerOf(index)}`);
  await backToList(page, () => page.goBack());
  return { "Open an issue by click (ms)": delay };
}

async function openByKey({ page }: Shown, index: number): Promise<Figures> {
  await page.locator("a", { hasText: markerOf(index) }).focus();
  const delay = await afterInput(page, handoffOf(index), () => page.keyboard.press("Enter"));
  await backToList(page, () => page.goBack());
  return { "Open an issue by Enter (ms)": delay };
}

async function loaded(name: string, page: Page, began?: number): Promise<Figures> {
  const { first, whole } = await paintedAt(page);
  const start = began ?? (await page.evaluate(() => performance.timeOrigin));
  return { [`${name} → first rows (ms)`]: first - start, [`${name} → whole view (ms)`]: whole - start };
}

async function reload({ page }: Shown): Promise<Figures> {
  await page.reload({ waitUntil: "commit" });
  return loaded("Reload", page);
}

/** A new tab has a process of its own, with nothing compiled yet; the files are in the browser's cache. */
async function openTab({ page, list }: Shown): Promise<Figures> {
  const tab = await page.context().newPage();
  await sleep(300);
  await tab.goto(list, { waitUntil: "commit" });
  return loaded("New tab", tab).finally(() => tab.close());
}

async function startProcess(browser: Browser, { subject, project }: Entrant): Promise<Figures> {
  const page = await newTab(browser, FIRST_ROWS);
  await sleep(300);
  const began = now();
  const running = await subject.start(project);
  await page.goto(running.link, { waitUntil: "commit" });
  const figures = await loaded("Process start", page, began);
  await page.context().close();
  await running.stop();
  return figures;
}

async function show(browser: Browser, entrant: Entrant) {
  const running = await entrant.subject.start(entrant.project);
  const page = await newTab(browser, FIRST_ROWS);
  await page.goto(running.link);
  await paintedAt(page);
  await running.settled();
  const firstIssue = await page.locator("a", { hasText: markerOf(0) }).evaluate(({ href }: HTMLAnchorElement) => href);
  return { ...entrant, running, page, list: page.url(), firstIssue };
}

/** What every dashboard can do, found by its visible text alone. All get the same issues, drawn at random. */
export async function headline(browser: Browser, entrants: Entrant[], issues: SeedIssue[], seed: number) {
  const random = randomSource(seed);
  const drawn = issues
    .flatMap(({ status }, index) => (index >= LEADERS && (status === "open" || status === "in_progress") ? index : []))
    .map((index) => ({ index, place: random() }))
    .sort((a, b) => a.place - b.place);
  const issueFor = (sample: number) => drawn[sample]?.index ?? LEADERS;

  await inTurns(entrants, SAMPLES, (entrant) => startProcess(browser, entrant));
  const shown = [];
  for (const entrant of entrants) shown.push(await show(browser, entrant));
  await inTurns(shown, SAMPLES, openTab);
  await inTurns(shown, SAMPLES, openByClick);
  // Which also makes each forget the issues that it has just shown.
  await inTurns(shown, SAMPLES, reload);
  await inTurns(shown, SAMPLES, openByKey);
  await inTurns(shown, SAMPLES, (each, sample) => search(each, markerOf(issueFor(sample))));
  await inTurns(shown, 2 * WRITES.length, (each, sample) => agentWrite(each, sample, issueFor(sample)));
  for (const { page, running } of shown) {
    await page.context().close();
    await running.stop();
  }
}
