import fc from "fast-check";
import { expect, issueRow, openPanel, panelOf, test } from "#test/support/browser.ts";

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
  const texts = fc.sample(hostile, { seed: 1, numRuns: 200 });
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
