import * as fc from "fast-check";
import { expect, goToPage, issueRow, issueRows, openPanel, panelOf, test } from "#test/support/browser.ts";

test("long text is GitHub-flavoured Markdown, with a source view, and fetches nothing", async ({
  page,
  project,
  open,
}) => {
  const [other = ""] = await project.seed([{ title: "The issue that is mentioned" }]);
  const description = [
    `Returns Vec<T> inside <details>, as in ${other}.`,
    "- [x] parse\n- [ ] print",
    "| Key | Value |\n|---|---|\n| retries | five |",
    "```ts\nconst retries = 5;\n```",
    "![chart](http://127.0.0.1:9/leak.png?secret=1)",
  ].join("\n\n");
  await project.seed([{ title: "Richly described", description }]);
  const origins = new Set<string>();
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  const dashboard = await open(project);

  const text = (await openPanel(page, "Richly described")).getByRole("region", { name: "Description" });
  await expect(text).toContainText("Returns Vec<T> inside <details>");
  await expect(text.getByRole("checkbox", { checked: true })).toHaveCount(1);
  await expect(text.getByRole("cell", { name: "five" })).toBeVisible();
  await expect(text.locator(".hljs-keyword")).toHaveText("const");
  await expect(text.getByRole("link", { name: "Image: chart" })).toHaveAttribute("href", /leak\.png/);
  expect([...origins]).toEqual([dashboard.origin]);

  const source = page.getByRole("button", { name: "Show Markdown source" });
  await source.click();
  await expect(text).toContainText("|---|---|");
  await source.click();
  await text.getByRole("link", { name: other }).click();
  await expect(panelOf(page)).toContainText("The issue that is mentioned");
});

test("on a phone an unbroken title wraps, and nothing scrolls sideways", async ({ page, project, open }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  const title = "W".repeat(200);
  await project.seed([
    { title, labels: ["l".repeat(80)], description: `${"d".repeat(500)}\n\n    ${"c".repeat(500)}` },
  ]);
  await open(project);
  const overflowing = () =>
    page.evaluate(() =>
      [...document.querySelectorAll("body *")]
        .filter((element) => element.getBoundingClientRect().right > innerWidth + 1)
        .map((element) => element.outerHTML.slice(0, 80)),
    );
  await expect(issueRow(page, title)).toBeVisible();
  expect(await overflowing()).toEqual([]);
  await openPanel(page, title);
  expect(await overflowing()).toEqual([]);
  await expect(issueRow(page, title)).toBeHidden();
  await page.keyboard.press("Escape");
  await expect(issueRow(page, title)).toBeFocused();
});

test("text too large or deep to render is shown whole, as plain text", async ({ page, project, open }) => {
  const description = `${"> ".repeat(20_000)}the bottom`;
  await project.seed([{ title: "Bottomless", description, logs: [{ message: `${"*a ".repeat(100_000)}the end` }] }]);
  await open(project);
  const panel = await openPanel(page, "Bottomless");
  await expect(panel.locator("pre")).toContainText(["the bottom", "the end"]);
});

const HOSTILE = [
  "<script>window.ran = 1</script>",
  "<img src=x onerror=window.ran=1>",
  "<svg onload=window.ran=1>",
  "<iframe src=/>",
  "<style>*{display:none}</style>",
  "<form><input autofocus onfocus=window.ran=1>",
  "[a](javascript:window.ran=1)",
  "[a](java&#115;cript:window.ran=1)",
  "<javascript:window.ran=1>",
  "[a](data:text/html,x)",
  "[a](//127.0.0.1:9)",
  '[a](https://example.com/"onclick="window.ran=1)',
  "![a](/favicon.svg)",
  '```"><b id=x>\n',
  ...["`", "<code>", "<!--", "](", "\n\n", "\n> ", "\n- [ ] ", "|", "**", "\\", '"'],
];

test("whatever an agent writes stays text", async ({ page, project, open }) => {
  const hostile = fc.array(fc.constantFrom(...HOSTILE), { minLength: 2, maxLength: 7 }).map((parts) => parts.join(""));
  const texts = await fc.sample(hostile, { seed: 1, numRuns: 200 });
  const title = `Hostile ${HOSTILE[1]}`;
  await project.seed([
    {
      title,
      labels: [HOSTILE[2] ?? ""],
      description: texts.slice(0, 20).join("\n"),
      handoffs: [{ done: texts.slice(20, 170) }],
      logs: texts.slice(170).map((message) => ({ message })),
    },
  ]);
  await open(project);
  await expect(issueRow(page, title)).toContainText(HOSTILE[2] ?? "");
  const panel = await openPanel(page, title);
  await expect(panel.locator(".prose")).toHaveCount(181);

  const found = await panel.locator(".prose *").evaluateAll((elements) => ({
    tags: elements.map((element) => element.localName),
    attributes: elements.flatMap((element) => element.getAttributeNames()),
    links: elements.flatMap((element) => element.getAttribute("href") ?? []),
  }));
  const MARKDOWN = /^(p|a|br|em|strong|del|code|pre|span|blockquote|[uo]l|li|input|h\d|hr|table|t(head|body|r|h|d))$/;
  const HARMLESS = /^(href|title|target|rel|class|type|disabled|checked|aria-label|align|start)$/;
  expect(found.tags.filter((tag) => !MARKDOWN.test(tag))).toEqual([]);
  expect(found.attributes.filter((name) => !HARMLESS.test(name))).toEqual([]);
  expect(found.links.filter((href) => !href.startsWith("https://example.com"))).toEqual([]);
  expect(await page.evaluate(() => "ran" in window)).toBe(false);
});

/** Each would put an element with the attribute `data-bad` on the page, or fetch or run something, if taken for markup. */
const BREAKOUTS = [
  "<b data-bad>",
  "<img data-bad src=/bad onerror=window.ran=1>",
  '"><i data-bad>',
  "'><i data-bad>",
  '" data-bad="',
  "</code></pre><u data-bad>",
  "</title></svg><a data-bad>",
  "[a](javascript:window.ran=1)",
  "![a](/bad)",
  ...["`", "**", "&lt;", "<!--", "\\", "$&", "%"],
];

test("on every page, each thing that an agent can name or write stays text", async ({ page, sandbox, open }) => {
  const parts = fc.array(fc.constantFrom(...BREAKOUTS), { minLength: 1, maxLength: 3 });
  const stream = (await fc.sample(parts, { seed: 2, numRuns: 100 })).map((chosen) => chosen.join(""));
  /** Begins with markup that must be seen as typed, and goes on at random. */
  const written = (where: string) => `<b data-bad>${where} ${stream.pop()}`;
  const typed = (where: string) => page.getByRole("main").getByText(`<b data-bad>${where}`).first();

  const project = await sandbox.project("<b data-bad>project");
  await project.git("switch", "--create", "<b/data-bad>branch");
  await project.commit("Add instructions", {
    "CLAUDE.md": `# ${written("heading")}\n\n${stream.splice(0, 20).join("\n\n")}\n\n[gone](<b data-bad>.md)`,
  });
  const fields = () => ({
    title: written("title"),
    labels: ["<b data-bad>label"],
    sprint: written("sprint"),
    description: written("description"),
    acceptance: `- [ ] ${written("criterion")}`,
  });
  const [epic = ""] = await project.seed([{ ...fields(), type: "epic" }]);
  const [reviewed = "", held = ""] = await project.seed([fields(), fields()].map((f) => ({ ...f, parent_id: epic })));
  await project.seed([{ ...fields(), parent_id: epic, dependsOn: [held] }]);
  await project.td("session", written("agent"));
  await project.td("board", "create", written("board"), "--query", "type = task");
  for (const id of [reviewed, held]) {
    await project.td("start", id);
    await project.td("log", id, "--decision", written("decision"));
    await project.td("comment", id, written("comment"));
    await project.td("handoff", id, "--done", written("done"), "--uncertain", written("question"));
  }
  await project.commit(`${written("commit")} ${reviewed}`, {
    "<b data-bad>file.html": [written("code"), ...stream.splice(0, 10)].join("\n"),
  });
  await project.td("review", reviewed);

  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(new URL(request.url()).pathname));
  await page.addInitScript(() => {
    const look = () =>
      document.querySelector('[data-bad], [href^="javascript:" i]') && Object.assign(window, { ran: 1 });
    new MutationObserver(look).observe(document, { subtree: true, childList: true, attributes: true });
  });
  await open(project);
  const shows = async (...places: string[]) => {
    for (const where of places) await expect(typed(where), where).toBeAttached();
    expect(await page.evaluate(() => "ran" in window), page.url()).toBe(false);
  };

  await openPanel(page, reviewed);
  await shows("title", "label", "sprint", "description", "criterion", "decision", "comment", "done", "agent");
  await page.keyboard.press("Escape");
  await page.keyboard.press("/");
  await page.keyboard.type("data-bad>decision");
  await expect(issueRow(page, held)).toContainText("<b data-bad>decision");

  const links = await page.getByRole("navigation", { name: "Pages" }).getByRole("link").all();
  for (const link of links) {
    await link.click();
    await expect(link).toHaveAttribute("aria-current", "page");
    await shows("");
  }
  await goToPage(page, "Inbox");
  await page.getByRole("main").getByRole("link").filter({ hasText: reviewed }).first().click();
  await shows("commit", "file", "code", "question", "criterion");
  await goToPage(page, "Agents");
  await shows("agent", "decision", "title");
  await goToPage(page, "Context");
  await page.getByRole("link", { name: "CLAUDE.md" }).first().click();
  await shows("heading");
  await page.keyboard.press("ControlOrMeta+k");
  await page.keyboard.type("data-bad");
  await expect(page.getByRole("dialog")).toContainText("<b data-bad>title");
  await shows();
  expect(fetched).not.toContain("/bad");
});

test("imported issues with any id can be opened, edited, reviewed and followed", async ({ page, project, open }) => {
  const [epic = "", ...children] = ["td-x:y", "td-a/b", "td-a b", "td-ü#?%&", "td-JIRA-12"];
  await project.seed([
    { id: epic, type: "epic" },
    ...children.map((id) => ({ id, parent_id: epic, status: "in_review" })),
  ]);
  await open(project);
  for (const id of children) {
    const panel = await openPanel(page, `Seeded issue ${id}`);
    await page.keyboard.press("0");
    await expect.poll(() => project.json("show", id)).toMatchObject({ priority: "P0" });
    await project.td("log", id, "Written by an agent");
    await expect(panel).toContainText("Written by an agent");
    await panel.getByRole("button", { name: "Diff" }).click();
    await expect(page.getByRole("article", { name: "The work" })).toContainText(`Seeded issue ${id}`);
    await goToPage(page, "Issues");
  }
  await goToPage(page, "Plan");
  await page.getByRole("link", { name: "0 of 4 closed" }).click();
  await expect(issueRows(page)).toHaveCount(4);
});

test("line ends that an agent typed as \\n are read as such, and stay as typed in td", async ({
  page,
  project,
  open,
}) => {
  const description = String.raw`## Problem\n\n${"Long. ".repeat(120)}\n\n### Fix\n\nThe last words`;
  const acceptance = String.raw`- One\n- Two`;
  const [id = ""] = await project.seed([{ description, acceptance, status: "in_review" }]);
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(project);
  const panel = await openPanel(page, id);
  await expect(panel.getByRole("heading", { name: "Fix", exact: true })).toBeVisible();
  await panel.getByRole("button", { name: "Show Markdown source" }).click();
  await expect(panel).toContainText(acceptance);
  await panel.getByRole("button", { name: "Diff" }).click();
  await expect(page.getByText("0 of 2 ticked")).toBeVisible();
  await page.keyboard.press("y");
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain("### Fix\nThe last words");
  expect(await project.json("show", id)).toMatchObject({ description, acceptance });
});
