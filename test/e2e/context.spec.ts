import { rm } from "node:fs/promises";
import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { expect, goToPage, panelOf, test } from "#test/support/browser.ts";
import { ContextFiles, numbered, USE_TD } from "#test/support/context-files.ts";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

const region = (page: Page, name: string) => page.getByRole("region", { name });
const readerOf = (page: Page) => page.getByRole("complementary", { name: "File" });
const clipboard = (page: Page) => page.evaluate(() => navigator.clipboard.readText());

const INDEX = "- [Tone](tone.md)\n";
const SOUND = {
  "CLAUDE.md": `${USE_TD}@docs/style.md, [the plan](docs/plan.md) and \`src/db/pool.ts\`.\n`,
  "docs/style.md": "# Style\n",
  "docs/plan.md": "# Plan\n",
  "src/db/pool.ts": "",
  "handoff.md": "Next: tests.\n",
  "memory/MEMORY.md": INDEX,
  "memory/tone.md": "Prefers short answers.\n",
};

/** Each writes a file, or with null deletes it. */
const FAULTS: Array<[path: string, text: string | null, finding: RegExp]> = [
  ["AGENTS.md", numbered(201), /201 lines.*AGENTS.md:201.*Move detail/],
  ["CLAUDE.local.md", "x".repeat(4 * 1024 * 1024 + 1), /Over 4 MiB.*CLAUDE.local.md:1/],
  ["handoff.md", numbered(151), /151 lines.*handoff.md:151/],
  ["memory/MEMORY.md", INDEX + numbered(200), /past 200 lines.*MEMORY.md:201/],
  ["memory/MEMORY.md", `${INDEX}- ${"long ".repeat(5000)}\n`, /past 25 KB.*MEMORY.md:2/],
  ["memory/orphan.md", "Likes tables.\n", /index omits this file.*orphan.md:1/],
  ["memory/MEMORY.md", `${INDEX}- Prefers short answers\n`, /same memory is at tone.md:1.*MEMORY.md:2/],
  ["src/db/CLAUDE.md", "## Tests\n\n## Tests\n", /“Tests” is already at line 1.*src\/db\/CLAUDE.md:3/],
  ["docs/style.md", null, /import @docs\/style.md leads nowhere.*CLAUDE.md:2/],
  ["docs/plan.md", null, /link to docs\/plan.md leads nowhere.*CLAUDE.md:2/],
  ["src/db/pool.ts", null, /path src\/db\/pool.ts does not exist.*CLAUDE.md:2/],
  ["CLAUDE.md", "Be brief.\n", /No instruction tells agents to use td.*CLAUDE.md:1/],
];

test("each finding appears and clears as files and issues change", async ({ page, project, open }) => {
  const files = new ContextFiles(project.root, project.sandbox.home);
  await files.write(SOUND);
  await open(project);
  await goToPage(page, "Context");
  const findings = region(page, "Findings");
  await expect(findings).toContainText("Nothing to fix");

  const sound = new Map(Object.entries(SOUND));
  const put = (path: string, text?: string | null) =>
    typeof text === "string" ? files.write({ [path]: text }) : rm(files.path(path));
  for (const [path, text, finding] of FAULTS) {
    await put(path, text);
    await expect(findings.getByRole("listitem")).toHaveText([finding]);
    await put(path, sound.get(path));
    await expect(findings).toContainText("Nothing to fix");
  }

  const id = await project.create("Pool database connections");
  await project.td("start", id);
  await expect(findings.getByRole("listitem")).toHaveText([/no handoff: Pool database connections/]);
  await project.td("handoff", id, "--done", "Sized the pool");
  await expect(findings).toContainText("Nothing to fix");
  await expect(region(page, "Working state")).toContainText(/Resume here.*Sized the pool/s);
});

test("files can be read, followed and searched, in each of several projects", async ({ page, sandbox, open }) => {
  const [alpha, beta] = await Promise.all([sandbox.project("alpha"), sandbox.project("beta")]);
  const handoffs = [{ remaining: ["Add jitter"], timestamp: "2020-01-01T00:00:00Z" }];
  await alpha.seed([{ id: "td-5a3e00", title: "Retry uploads", status: "in_progress", handoffs }]);
  const files = new ContextFiles(alpha.root, sandbox.home);
  await files.write({
    ...SOUND,
    "docs/plan.md": "\uFEFF# Plan\r\n\r\nUploads are td-5a3e00. <img src=x> Back to `CLAUDE.md`.\r\n",
    ".claude/rules/db.md": "---\npaths: src/db/**\n---\nClose what you open.\n",
    "status.md": "## Failed approaches\n\n- Retrying at once floods the server\n",
    "memory/MEMORY.md": `${INDEX}${numbered(199)}- Beyond the cut\n`,
    "memory/tone.md": "The tone is set in `src/tone.ts`.\n",
  });
  await beta.write({ "AGENTS.md": `${USE_TD}Uploads go to the zebra bucket.\n` });
  await open(alpha, beta);
  await goToPage(page, "Context");
  const inAlpha = (name: string) => region(page, `${name} in alpha`);
  const reader = readerOf(page);

  await expect(page.getByRole("group", { name: "beta" })).toContainText("0 findings · 2 lines · ~17 tokens");
  await expect(inAlpha("Read on demand")).toContainText(/db.md.*src\/db\/\*\*.*Lost on compaction/);
  await expect(inAlpha("Working state").getByRole("listitem").first()).toContainText(/\.md.*Resume here/);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  await page.getByRole("button", { name: "Show the handoff of td-5a3e00" }).click();
  await page.getByRole("button", { name: "Copy resume prompt" }).click();
  await expect.poll(() => clipboard(page)).toMatch(/Add jitter.*Retrying at once floods the server/s);
  await expect(inAlpha("Memory review").getByRole("listitem").first()).toContainText(/src\/tone.ts.*Update/);
  await page.getByRole("button", { name: "Copy clean-up prompt" }).click();
  await expect.poll(() => clipboard(page)).toMatch(/tone.md.*src\/tone.ts.*Shorten MEMORY.md/s);

  await inAlpha("Loaded at every start").getByRole("link", { name: "MEMORY.md" }).click();
  await expect(reader).toContainText(/Rule 199\s*Loading stops here.*Beyond the cut/s);
  await inAlpha("Findings").getByRole("link", { name: "past 200 lines" }).click();
  await expect(reader.locator("[aria-current=true]")).toHaveText("201- Beyond the cut");
  await expect(reader.getByText("Loading stops here")).toBeInViewport();

  await inAlpha("Loaded at every start")
    .getByRole("link", { name: /^CLAUDE.md/ })
    .click();
  await expect(reader.getByRole("link", { name: "@docs/style.md" })).toBeVisible();
  await reader.getByRole("link", { name: "the plan" }).click();
  await expect(reader.getByRole("heading", { name: "Plan", exact: true })).toBeVisible();
  await expect(reader).toContainText("<img src=x>");
  await expect(reader.getByRole("link", { name: "CLAUDE.md" })).toBeVisible();
  await files.write({ "docs/plan.md": "Rewritten for td-5a3e00.\n" });
  await expect(reader).toContainText("Rewritten");
  await reader.getByRole("link", { name: "td-5a3e00" }).click();
  await expect(panelOf(page)).toContainText("Retry uploads");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Escape");

  await page.getByRole("searchbox").fill("ZEBRA uploads");
  await expect(page.getByRole("group", { name: "alpha" })).toContainText("No file holds");
  await page.getByRole("link", { name: "AGENTS.md:2" }).click();
  await page.reload();
  await expect(reader.locator("[aria-current=true]")).toContainText("zebra bucket");
});
