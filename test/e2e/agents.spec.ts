import { AxeBuilder } from "@axe-core/playwright";
import { expect, goToPage, issueRow, panelOf, test } from "#test/support/browser.ts";
import { FaultProxy } from "#test/support/proxy.ts";
import { cardOf, expectFeedLength, feedOf, filterBy } from "./agents-support.ts";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

const minutesAgo = (minutes: number) => new Date(Date.now() - minutes * 60_000).toISOString();

test("six agents in three projects write 200 lines in bursts, and each shows once, in order, under its agent", {
  tag: "@slow",
}, async ({ page, sandbox, open }) => {
  test.slow();
  const projects = await Promise.all([sandbox.project("alpha"), sandbox.project("beta"), sandbox.project("gamma")]);
  // The projects hold the same ids, so that a line could land in the wrong one.
  const ids = ["td-aaa111", "td-bbb222"];
  const agents = projects.flatMap((project) =>
    ids.map((id, index) => {
      const name = `${project.name}-${index + 1}`;
      const lines = Array.from({ length: project.name === "alpha" ? 34 : 33 }, (_, line) => `Line ${line} of ${name}.`);
      return { project, id, name: `${name} on main`, lines, title: `The task of ${name}`, shell: project.as(name) };
    }),
  );
  await Promise.all(
    projects.map((one) =>
      one.seed(agents.filter(({ project }) => project === one).map(({ id, title }) => ({ id, title }))),
    ),
  );
  const proxy = await FaultProxy.start(projects[0]);
  await open(...projects);
  await goToPage(page, "Agents");
  await Promise.all(agents.map(({ shell, id }) => shell.td("start", id)));
  await expect(page.getByRole("button", { name: "6 working" })).toBeVisible();

  const burst = (writers: typeof agents, from: number, to?: number) =>
    Promise.all(
      writers.map(async ({ shell, id, lines }) => {
        for (const line of lines.slice(from, to)) await shell.td("log", id, line);
      }),
    );
  await burst(agents, 0, 15);
  // alpha's list of 50 is not read during its next 38 lines, each of which td lists twice.
  const overflow = burst(agents.slice(0, 2), 15);
  proxy.inject(/^GET \/v1\/monitor/, { delay: () => overflow }, Number.POSITIVE_INFINITY);
  await overflow;
  await burst(agents.slice(2), 15);

  for (const { name, lines, project } of agents) {
    await expect(cardOf(page, name)).toContainText(`${lines.at(-1)}`);
    await expect(cardOf(page, name).getByTitle(project.name, { exact: true })).toBeVisible();
    await expect(cardOf(page, name).getByRole("img", { name: `${lines.length + 1} logs` })).toBeVisible();
  }
  await filterBy(page, "kind", "Progress");
  await expectFeedLength(page, 200);
  // Tall enough to draw them all.
  await page.setViewportSize({ width: 1440, height: 17_000 });
  await expect(feedOf(page).getByRole("listitem")).toHaveCount(200);
  const shown = (await feedOf(page).getByRole("listitem").allTextContents()).toReversed();
  for (const { project, name, title, lines } of agents) {
    expect(shown.filter((text) => text.includes(title))).toEqual(
      lines.map((line) => expect.stringMatching(`^${project.name}(just now|.* ago)${name} logged on ${title}${line}$`)),
    );
  }
  await cardOf(page, "beta-2 on main").getByRole("button", { name: "beta-2" }).click();
  await expectFeedLength(page, 33);
  await page.getByRole("button", { name: "Clear the filters" }).click();
  await filterBy(page, "project", "alpha");
  await expectFeedLength(page, 68 + 2 + 2);
});

test("an agent is one card through its contexts, and a silent one's issue is released from its card", async ({
  page,
  project,
  open,
}) => {
  const since = { created_at: minutesAgo(90), updated_at: minutesAgo(90) };
  const [left = "", task = ""] = await project.seed([
    {
      ...since,
      title: "Left half done",
      status: "in_progress",
      implementer_session: "ses_511e47",
      logs: [{ message: "Started work", timestamp: minutesAgo(80) }],
      handoffs: [{ remaining: ["Wire the <form> up"], timestamp: minutesAgo(70) }],
    },
    { title: "Carried through two contexts" },
    { ...since, status: "closed", logs: [{ message: "Done", session_id: "ses_604e00", timestamp: minutesAgo(60) }] },
  ]);
  await project.td("start", task);
  await open(project);
  await expect(issueRow(page, "Carried through").getByRole("img", { name: "Active now" })).toBeVisible();
  await expect(issueRow(page, "Carried through")).toContainText("agent on main");
  await expect(issueRow(page, "Left half done").getByRole("img", { name: "Active now" })).toHaveCount(0);

  await goToPage(page, "Agents");
  await expect(cardOf(page, "agent on main")).toContainText(/Working.*On the task for/);
  await project.td("session", "builder");
  await project.td("handoff", task, "--remaining", "The rest");
  await project.td("usage", "--new-session", "--quiet");
  await project.td("log", task, "Which `key` goes here?", "--blocker");
  const [builder, silent] = [cardOf(page, "builder"), cardOf(page, "ses_511e47")];
  await expect(builder).toContainText(/Blocked.*Which key goes here\?.*Carried through two contexts/);
  await expect(builder.getByRole("img", { name: "2 logs, 1 handoff, 1 new context" })).toBeVisible();
  await project.td("review", task);
  await expect(builder).toContainText("Waiting for review");
  await expect(page.getByRole("article")).toHaveCount(2);
  expect((await new AxeBuilder({ page }).analyze()).violations.map(({ id }) => id)).toEqual([]);

  // The user's comment revives nobody, and gets the dashboard no card.
  await silent.getByRole("link", { name: "Left half done" }).click();
  await panelOf(page).getByRole("textbox", { name: "Comment" }).fill("Still there?");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(feedOf(page)).toContainText("You commented on Left half doneStill there?");
  await page.getByRole("button", { name: "1 silent" }).click();
  await expect(page.getByRole("article")).toHaveText([/Silent.*On the task for 1 h.*Last sign of life 1 h ago/]);
  await silent.getByRole("button", { name: "Copy resume prompt" }).click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain("Wire the <form> up");
  await silent.getByRole("button", { name: "Release" }).click();
  await expect(page.getByText(`Released ${left}.`)).toBeVisible();
  expect(await project.json("show", left)).toMatchObject({ status: "open", implementer_session: "" });
  await page.getByRole("button", { name: "0 silent" }).click();
  await page.getByRole("button", { name: "Gone (2)" }).click();
  await expect(page.getByRole("article").getByRole("heading")).toHaveText(["builder", "ses_604e00", "ses_511e47"]);
});

test("the feed holds still for its reader, and decisions are searched with their results", async ({
  page,
  project,
  open,
}) => {
  const [id = ""] = await project.seed([
    {
      title: "Speed up the cache",
      implementer_session: (await project.json("whoami")).session,
      created_at: minutesAgo(10),
      logs: [
        { type: "tried", message: "A Vec<T> of entries" },
        { type: "result", message: "Lookups were linear" },
        { type: "decision", message: "Use a hash map" },
        { type: "tried", message: "Sharding it" },
        ...Array.from({ length: 40 }, (_, index) => ({ message: `Step ${index}` })),
      ],
      handoffs: [{ decisions: ["Use a hash map", "Evict the oldest", "None"], timestamp: minutesAgo(5) }],
    },
  ]);
  await open(project);
  await goToPage(page, "Agents");
  const entry = (text: string) => feedOf(page).getByText(text, { exact: true });
  await entry("Step 38").hover();
  await page.mouse.wheel(0, 900);
  await expect(entry("Step 39")).toHaveCount(0);
  await expect.poll(() => feedOf(page).evaluate((list) => list.parentElement?.scrollTop)).toBeGreaterThan(800);
  const place = await entry("Step 20").boundingBox();
  await project.td("log", id, "First news");
  await project.td("log", id, "Second news");
  await expect(page.getByRole("button", { name: "2 new" })).toBeVisible();
  expect(await entry("Step 20").boundingBox()).toEqual(place);
  await page.getByRole("button", { name: "2 new" }).click();
  await expect(entry("Second news")).toBeInViewport();

  await page.keyboard.press("j");
  await expect(feedOf(page).getByRole("link").first()).toBeFocused();
  await project.td("log", id, "Contention vanished", "--result");
  await expect(page.getByRole("button", { name: "1 new" })).toBeVisible();
  await page.keyboard.press("t");
  await expect(entry("Contention vanished")).toBeInViewport();

  await page.getByRole("button", { name: "Decisions" }).click();
  const decisions = page.getByRole("list", { name: "Decisions" }).getByRole("listitem");
  await expect(decisions).toHaveCount(4);
  for (const text of [
    /TriedSharding itResultContention vanished/,
    /Use a hash map/,
    /Evict the oldest.*in a handoff/,
  ]) {
    await expect(decisions.filter({ hasText: text })).toHaveCount(1);
  }
  await page.getByRole("searchbox", { name: "Search decisions" }).fill("LINEAR cache");
  await expect(decisions).toHaveText([/TriedA Vec<T> of entriesResultLookups were linear/]);
  await decisions.getByRole("link").click();
  await expect(panelOf(page)).toContainText(id);
});
