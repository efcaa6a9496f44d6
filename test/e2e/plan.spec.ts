import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { STATUSES } from "#shared/vocabulary.ts";
import { expect, goToPage, panelOf, test } from "#test/support/browser.ts";

const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000).toISOString();
const tile = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
const listed = (page: Page) => page.getByRole("list", { name: "Issues", exact: true }).getByRole("link");
const idsIn = (texts: string[]) => texts.map((text) => /td-[0-9a-f]{6}/.exec(text)?.[0]).sort();
const idsOf = (issues: Array<{ id: string }>) => issues.map(({ id }) => id).sort();

test("figures equal the tracker's own, follow it live, and each leads to its issues", async ({
  page,
  project,
  open,
}) => {
  const [epic, inner, first, second] = ["td-e00001", "td-e00002", "td-f00001", "td-f00002"];
  const old = { created_at: daysAgo(20), updated_at: daysAgo(3) };
  await project.seed([
    // Each is the other's parent, as td allows.
    { ...old, id: epic, title: "The outer epic", type: "epic", parent_id: inner },
    { ...old, id: inner, title: "The inner epic", type: "epic", parent_id: epic },
    { ...old, id: first, title: "Comes first", parent_id: inner, points: 5 },
    { ...old, id: second, title: "Comes second", parent_id: epic, points: 3, dependsOn: [first] },
    { ...old, title: "Already done", parent_id: inner, points: 2, status: "closed", closed_at: daysAgo(10) },
    { ...old, title: "Longest in review", status: "in_review" },
    { title: "Just submitted", status: "in_review" },
    { title: "Under way", status: "in_progress" },
    { title: "Stuck", status: "blocked", created_at: daysAgo(200) },
    { title: "Put off", defer_until: "2999-01-01" },
    { title: "Thrown away", deleted_at: daysAgo(1) },
  ]);
  await open(project);
  await goToPage(page, "Plan");

  const summary = tile(page, "Summary");
  const { issues: counts } = await project.json("info");
  await expect(summary).toContainText(`${counts.total} issues, 10% closed`);
  const all: Array<{ id: string; status: string }> = JSON.parse(await project.td("export")).map(
    ({ issue }: { issue: object }) => issue,
  );
  const expectList = (ids: string[]) =>
    expect.poll(async () => idsIn(await listed(page).allTextContents())).toEqual(ids);
  for (const status of STATUSES) {
    await summary
      .getByRole("link", { name: new RegExp(`^${status.replace("_", " ")} ${counts[status]}$`, "i") })
      .click();
    await expectList(idsOf(all.filter((issue) => issue.status === status)));
  }
  const ready = await project.json("ready");
  await summary.getByRole("link", { name: `Ready ${ready.length}` }).click();
  await expectList(idsOf(ready));
  await expect(tile(page, "Next to start").getByRole("listitem")).toHaveText([/Comes first.*holds up 1/]);
  await expect(summary.getByRole("link", { name: "Oldest wait 3 d" })).toHaveAttribute("title", /: Longest in review/);

  const epics = tile(page, "Epics");
  await epics.getByRole("button", { name: "Issues under The outer epic" }).click();
  await expect(epics.getByRole("link", { name: /\d closed/ })).toHaveText([
    "1 of 4 closed · 2 of 10 pts",
    "1 of 2 closed · 2 of 7 pts",
  ]);

  // Every bar and segment names its number, and lists that many.
  const bars = await page.getByRole("link", { name: /: \d+$/ }).all();
  const labels = await Promise.all(bars.map(async (bar) => `${await bar.getAttribute("aria-label")}`));
  const numberIn = (label = "") => Number(label.split(": ").at(-1));
  const numbers = (start: string) => labels.filter((label) => label.startsWith(start)).map(numberIn);
  expect([numbers("Created in"), numbers("Closed in"), numbers("Unclosed and")]).toEqual([[6, 3], [1], [3, 5, 1]]);
  for (const [index, bar] of bars.entries()) {
    await bar.press("Enter");
    await expect(bar).toHaveAttribute("aria-current", "true");
    await expect(listed(page)).toHaveCount(numberIn(labels[index]));
  }
  await page.keyboard.press("j");
  await page.keyboard.press("Enter");
  await expect(panelOf(page)).toContainText("Stuck");
  await page.keyboard.press("Escape");
  await expect(panelOf(page)).toHaveCount(0);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("link", { name: labels.at(-1) })).toBeFocused();

  const nodes = page.getByRole("list", { name: "Linked issues" }).getByRole("link");
  await tile(page, "Dependencies").scrollIntoViewIfNeeded();
  await expect(nodes).toHaveText([/ReadyComes first/, /P2Comes second/]);
  expect((await new AxeBuilder({ page }).analyze()).violations.map(({ id }) => id)).toEqual([]);
  await project.td("update", first, "--status", "closed");
  await expect(tile(page, "Dependencies")).toContainText("No unclosed issue waits for another");
  await expect(tile(page, "Next to start").getByRole("listitem")).toHaveText([/Comes second/]);
  await expect(epics).toContainText("2 of 4 closed · 7 of 10 pts");
});

test("a graph too large to read shows one issue's neighbourhood, which pans and zooms", async ({
  page,
  project,
  open,
}) => {
  const idOf = (step: number) => `td-c${String(step).padStart(5, "0")}`;
  await project.seed([
    ...Array.from({ length: 50 }, (_, step) => ({
      id: idOf(step),
      title: `Step ${step}.`,
      dependsOn: step > 0 ? [idOf(step - 1)] : [],
    })),
    { title: "A branch", dependsOn: [idOf(10)] },
  ]);
  await open(project);
  await goToPage(page, "Plan");
  const graph = tile(page, "Dependencies");
  const node = (title: string) => graph.getByRole("link", { name: title });
  const boxOf = async (title: string) => (await node(title).boundingBox()) ?? { x: 0, y: 0, width: 0 };
  await expect(graph).toContainText(`15 of 51 linked issuesAround ${idOf(10)}`);
  await expect(node("A branch")).toBeInViewport();

  await graph.getByTitle("Centre on an issue").click();
  await page.getByRole("option", { name: "Step 40." }).click();
  await expect(node("Step 40.")).toBeInViewport();
  await expect(node("A branch")).toHaveCount(0);
  const start = await boxOf("Step 40.");
  expect((await boxOf("Step 39.")).x).toBeLessThan(start.x);
  await page.mouse.move(start.x + 20, start.y + 20);
  await page.mouse.down();
  await page.mouse.move(start.x - 80, start.y + 20);
  await page.mouse.up();
  expect((await boxOf("Step 40.")).x).toBeCloseTo(start.x - 100, 0);
  await expect(panelOf(page)).toHaveCount(0);
  await graph.getByRole("button", { name: "Zoom in" }).click();
  expect((await boxOf("Step 40.")).width).toBeGreaterThan(start.width);

  await graph.getByRole("button", { name: `Show what is around ${idOf(47)}` }).press("Enter");
  await node("Step 49.").click();
  await expect(panelOf(page)).toContainText("Step 49.");
});
