import { afterAll, afterEach, beforeAll, describe, expect } from "vitest";
import { startDashboard } from "#test/support/dashboard.ts";
import type { ScratchProject } from "#test/support/project.ts";
import { Sandbox } from "#test/support/sandbox.ts";
import { stored } from "#test/support/stored.ts";
import { test } from "#test/support/vitest.ts";
import { startFirefox } from "./firefox.ts";
import { Walker } from "./walker.ts";
import { startWebKit } from "./webkit.ts";

/** Each page, and something that it shows only once the demo's data is drawn. */
const PAGES = {
  issues: "[aria-label=Issues] a",
  board: "[data-card]",
  agents: "main li a",
  plan: "main section svg",
  context: "main details a",
  about: "[aria-label=Report]",
  inbox: "[aria-label=Inbox] li a",
};
const PALETTE = "dialog[open]";
const REASON = "textarea[aria-label=Reason]";

describe.each([
  ["firefox", startFirefox],
  ["webkit", startWebKit],
])("%s", (name, start) => {
  let home: Sandbox;
  let walker: Walker;
  beforeAll(async () => {
    home = await Sandbox.create();
    walker = new Walker(await start(home), name);
  });
  afterEach(async () => expect(await walker.faults()).toEqual([]));
  afterAll(() => home.dispose());

  const open = async ({ sandbox, root }: ScratchProject) => walker.open((await startDashboard(sandbox, [root])).link);

  async function inspect(page: string, content: string): Promise<void> {
    await walker.find(content);
    await walker.photograph(page);
    expect.soft(await walker.sidewaysScrollers(), page).toEqual([]);
  }

  test("every page is drawn, and none scrolls sideways", async ({ sandbox }) => {
    await walker.open((await startDashboard(sandbox, ["--demo"])).link);
    for (const [page, content] of Object.entries(PAGES)) {
      await walker.goToPage(page);
      await walker.find("h1", page.slice(1));
      await inspect(page, content);
    }
    await walker.click(PAGES.inbox);
    await inspect("review", "table.diff");
    await walker.click("[aria-label^='Open the issue']");
    await inspect("panel", "[aria-label=Timeline]");
  });

  test("the box grows with a rejection of five lines, which td then holds", async ({ project }) => {
    const reason = ["one", "two", "three", "four", "five"].join("\n");
    const id = await project.submit("Work that is not yet good enough");
    await open(project);
    await walker.goToPage("inbox");
    await walker.click(PAGES.inbox);
    await walker.click(REASON);
    const empty = await walker.find(REASON);
    await walker.driver.type(reason);
    await expect.poll(async () => (await walker.find(REASON)).height).toBeGreaterThan(empty.height * 3);
    const hidden = `((box) => box.scrollHeight - box.clientHeight)(document.querySelector("${REASON}"))`;
    expect(await walker.driver.evaluate(hidden)).toBe(0);
    await walker.photograph("rejection");
    await walker.click("[data-verdict] button", "Reject");
    await expect.poll(() => project.td("export")).toContain(JSON.stringify(reason).slice(1, -1));
    expect((await stored(project, id)).status).toBe("open");
  });

  test("a card is dragged to another column", async ({ project }) => {
    const [id = ""] = await project.seed([{}]);
    await open(project);
    await walker.goToPage("board");
    await walker.drag("[data-card] a", "ul[aria-label=Blocked]");
    await expect.poll(async () => (await stored(project, id)).status).toBe("blocked");
  });

  test("the palette goes to what is picked", async ({ project }) => {
    await open(project);
    await walker.driver.pressWithControl("k");
    await walker.find(PALETTE);
    await walker.photograph("palette");
    await walker.driver.type("plan");
    await walker.driver.press("Enter");
    await walker.find("h1", "Plan");
  });

  test("a click beside the palette closes it", async ({ project }) => {
    await open(project);
    await walker.driver.pressWithControl("k");
    const { x, y } = await walker.find(PALETTE);
    await walker.driver.stroke({ x: Math.round(x) - 30, y: Math.round(y) + 30 });
    await expect.poll(() => walker.boxOf(PALETTE)).toBeNull();
  });

  test("a slash begins a search, and Escape empties it", async ({ project }) => {
    await project.seed([{}]);
    await open(project);
    await walker.driver.type("/nothing");
    await walker.find("main", "No issue matches");
    await walker.driver.press("Escape");
    await walker.find(PAGES.issues);
  });

  test("the comment box stays put under an agent's log", async ({ project }) => {
    const box = "textarea[aria-label=Comment]";
    const [id = ""] = await project.seed([{}]);
    await open(project);
    await walker.click(PAGES.issues);
    await walker.click(box);
    await walker.driver.type("half a thought");
    const { y } = await walker.find(box);
    await project.td("log", id, "A step\n\n".repeat(30));
    await walker.find("[aria-label=Timeline]", "A step");
    await expect.poll(async () => Math.abs((await walker.find(box)).y - y)).toBeLessThanOrEqual(1);
  });

  test("text that is still on its way is copied", async ({ project }) => {
    await project.seed([{}]);
    await open(project);
    await walker.click(PAGES.issues);
    await walker.click("[aria-label='Copy resume prompt']");
    await walker.find("[data-sonner-toast]", "Copied the resume prompt");
  });
});
