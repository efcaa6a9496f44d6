import type { Page } from "@playwright/test";
import { expect, goToPage, keyOf, panelOf, test } from "#test/support/browser.ts";
import type { Dashboard } from "#test/support/dashboard.ts";
import { Dice } from "#test/support/dice.ts";
import { cardOf, feedOf } from "./agents-support.ts";
import { AGENTS, type PlayedIssue, Story } from "./story-player.ts";

const SEEDS = (process.env.SEEDS ?? "1").split(",");
const STEPS = 70;

const escaped = (text: string) => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
const inOrder = (...parts: string[]) => new RegExp(parts.map(escaped).join(".*"), "s");
const openOn = ({ blockers, questions, status }: PlayedIssue) =>
  status === "closed" ? [] : [...blockers, ...questions];

async function expectAgentsPage(page: Page, story: Story): Promise<void> {
  await goToPage(page, "Agents");
  for (const { title, deeds } of story.issues) {
    // An answer goes into the description, which is an edit of its own.
    const entries = feedOf(page)
      .getByRole("listitem")
      .filter({ hasText: title, hasNotText: / (created|edited) / });
    await expect(entries).toHaveText(deeds.toReversed().map(({ who, verb, text }) => inOrder(`${who} ${verb} `, text)));
  }
  for (const agent of AGENTS.filter((agent) => story.stateOf(agent))) {
    await expect(cardOf(page, `${agent} on main`).locator("header")).toContainText(story.stateOf(agent) ?? "");
  }
  await page.getByRole("button", { name: "Decisions" }).click();
  const decisions = page.getByRole("list", { name: "Decisions" }).getByRole("listitem");
  await expect(decisions).toHaveText(story.decisions.toReversed().map((texts) => inOrder(...texts)));
}

async function expectInbox(page: Page, story: Story): Promise<void> {
  await goToPage(page, "Inbox");
  const entries = page.getByRole("list", { name: "Inbox" }).getByRole("link");
  const waiting = story.issues.filter((issue) => issue.status === "in_review" || openOn(issue).length > 0);
  await expect(entries).toHaveCount(waiting.length);
  for (const { title, status, blockers, questions, deeds, holder } of waiting) {
    const { who = holder ?? "", text = "" } = (status !== "in_review" && (blockers.at(-1) ?? questions[0])) || {};
    const entry = entries.filter({ hasText: title });
    await expect(entry).toHaveText(inOrder(text, `${who} on main`));
    const isResubmitted = status === "in_review" && deeds.some(({ verb }) => verb === "rejected");
    await expect(entry.getByText("Resubmitted")).toHaveCount(Number(isResubmitted));
  }
}

async function expectIssue(page: Page, dashboard: Dashboard, key: string, issue: PlayedIssue): Promise<void> {
  await page.goto(`${dashboard.origin}/inbox?item=${key}&issue=${key}`);
  const timeline = panelOf(page).getByRole("region", { name: "Timeline" }).locator("ol > li");
  await expect(timeline).toHaveText(
    issue.deeds.map(({ who, verb, text }) => inOrder(who, verb === "handed off" ? "" : text)),
  );
  const work = page.getByRole("article", { name: "The work" });
  await expect(work.getByRole("textbox", { name: "Your answer" })).toHaveCount(openOn(issue).length);
  const rejection = issue.deeds.findLast(({ verb }) => verb === "rejected");
  await expect(work.getByRole("region", { name: "Last rejection" })).toHaveText(
    rejection ? [inOrder(rejection.who, rejection.text)] : [],
  );

  const { text } = await dashboard.call("GET", `/api/projects/${key.replace("/", "/issues/")}/resume`);
  const listed = (title: string) => text.split(`## ${title}\n`)[1]?.split("\n\n")[0].split("\n") ?? [];
  expect([...listed("Still waits for the user: ask before you go on"), ...listed("Still undecided")]).toEqual(
    openOn(issue).map(({ text }) => `- ${text}`),
  );
  const answers = issue.deeds.filter(({ verb }) => verb === "answered on");
  expect(listed("Answered by the human")).toEqual(answers.map(({ text }) => expect.stringContaining(text)));
}

for (const seed of SEEDS) {
  test(`every page tells what agents and the user really did, live and after a restart (seed ${seed})`, async ({
    page,
    project,
    open,
  }) => {
    test.slow();
    const titles = ["First job", "Second job", "Third job", "Fourth job"];
    const ids = await project.seed(titles.map((title) => ({ title })));
    const blank = () => ({ status: "open", deeds: [], blockers: [], questions: [], trying: new Map() });
    const issues = ids.map((id, index) => ({ id, title: titles[index] ?? "", ...blank() }));
    // Tall enough to draw the whole feed.
    await page.setViewportSize({ width: 1440, height: 9000 });
    const first = await open(project);
    await goToPage(page, "Agents");
    const projectKey = await keyOf(first, project);
    const story = new Story(project, first, `/api/projects/${projectKey.slice(0, -1)}`, new Dice(seed), issues);
    for (let step = 0; step < STEPS; step++) await story.step();

    async function expectEveryPage(dashboard: Dashboard): Promise<void> {
      await expectAgentsPage(page, story);
      await expectInbox(page, story);
      for (const issue of issues) await expectIssue(page, dashboard, projectKey + issue.id, issue);
    }
    await expectEveryPage(first);
    await first.stop();
    await project.flood();
    await expectEveryPage(await open(project));
  });
}
