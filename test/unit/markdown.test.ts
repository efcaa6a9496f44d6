import * as fc from "fast-check";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { withLineEnds } from "#shared/line-ends.ts";
import { Inline } from "#web/markdown/inline.tsx";
import { toHtml } from "#web/markdown/to-html.ts";

const render = (text: string) => toHtml(text, true);
const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', "#39": "'", "#x27": "'" };
const textOf = (html = "") =>
  html
    .replaceAll("<br>", "\n")
    .replace(/<[^>]*>/g, "")
    .replace(/&(#?\w+);/g, (entity, name) => ENTITIES[name] ?? entity)
    .trim();
/** What a reader sees in the panel, and in a row of the inbox. */
const shown = (text: string) => [render(text), renderToStaticMarkup(createElement(Inline, { text }))].map(textOf);

test.each([
  "__init__.py",
  "Calls __init__ and __repr__() in pkg/__tests__/_a_.py",
  "src/*.ts and lib/*.ts",
  "Ignore *.test, *.out and .env*",
  "**/*.ts, src/** and **/node_modules/**",
  "a/**/b/**/c",
  "*_test.go, *.test.* and test_*",
  "_config.yml sets class_",
  "2*3*4",
  "(a+b)*(c+d)*2 and 2**8 + x**y",
  "~/a to b~, HEAD~1..HEAD~2 and ~5~",
  "handlers[name](request) in app/[id](group)",
  String.raw`C:\Users\me\_x`,
  String.raw`\\server\share\.git\#1 and build\* and src\**\*.cs`,
  String.raw`^\d+\.\d+\(\[a\]\)\$`,
  "make \\\nall",
])("%j keeps every character", (text) => {
  expect(shown(text)).toEqual([text, text]);
});

test.each([
  ["*one* _two_ **three** ~~four~~", "<em>one</em> <em>two</em> <strong>three</strong> <del>four</del>"],
  [
    "__two words__, (*aside*), ***both***.",
    "<strong>two words</strong>, (<em>aside</em>), <em><strong>both</strong></em>.",
  ],
  ["non-**zero**, **yes**/**no**", "non-<strong>zero</strong>, <strong>yes</strong>/<strong>no</strong>"],
  ["*Done.* **A *b*.**", "<em>Done.</em> <strong>A <em>b</em>.</strong>"],
  ["**.env** **docs/** **/api/users**", "<strong>.env</strong> <strong>docs/</strong> <strong>/api/users</strong>"],
  ["**only src/*.ts** and *main.ts*", "<strong>only src/*.ts</strong> and <em>main.ts</em>"],
  ["**__init__.py** is **`code`**", "<strong>__init__.py</strong> is <strong><code>code</code></strong>"],
  ["这是**重点**和*强调*内容", "这是<strong>重点</strong>和<em>强调</em>内容"],
  [String.raw`\*two words\* and \_\_x\_\_`, "*two words* and __x__"],
])("the emphasis in %j is rendered", (text, html) => {
  expect(render(text)).toBe(`<p>${html}</p>\n`);
});

test("any paths, globs and arithmetic keep every character, in and around emphasis", async () => {
  const name = fc.stringMatching(/^[a-z]{1,5}$/);
  const shaped = (...shapes: string[]) =>
    fc.tuple(fc.constantFrom(...shapes), name).map(([shape, text]) => shape.replaceAll("#", text));
  const joined = (part: fc.Arbitrary<string>, ...joints: string[]) =>
    fc
      .tuple(part, fc.array(fc.tuple(fc.constantFrom(...joints), part), { minLength: 1, maxLength: 3 }))
      .map((parts) => parts.flat(2).join(""));
  const folder = shaped("#", "_#", "__#__", ".#", "#_#", "*", "**", "[#]", "~");
  const file = shaped("#.ts", "__#__.py", "_#.scss", "*.#", "*_#.go", "#_*.py", "*.#.*", "#~", "*", "**");
  const path = fc.tuple(joined(folder, "/"), file).map((parts) => parts.join("/"));
  const literal = fc.oneof(
    path,
    path.map((text) => `C:\\${text.replaceAll("/", "\\")}`),
    shaped("*.#", "__#__", "__#__.py", "#/*", "#/**", "#_*", "~/#"),
    joined(shaped("#", "2", "(#+1)", "#_1", "#[0]"), "*", "**", " * ", "+"),
  );
  const plain = literal.map((text) => ({ typed: text, seen: text }));
  const emphasised = fc
    .tuple(fc.constantFrom("*", "_", "**", "~~"), name, fc.option(literal), name)
    .map(([marks, ...words]) => ({ marks, seen: words.filter(Boolean).join(" ") }))
    .map(({ marks, seen }) => ({ typed: marks + seen + marks, seen }));
  const parts = fc.array(fc.oneof(plain, emphasised), { minLength: 1, maxLength: 6 });
  const property = fc.property(parts, fc.constantFrom(" ", ", ", ". "), (pieces, joint) => {
    const line = (form: "typed" | "seen") => `See ${pieces.map((piece) => piece[form]).join(joint)}`;
    expect(textOf(render(line("typed")))).toBe(line("seen"));
  });
  await fc.assert(property, { seed: 14, numRuns: 2000 });
});

test("text that looks like HTML or a link definition is shown as typed", () => {
  expect(render("Vec<T> in <details>")).toBe("<p>Vec&lt;T&gt; in &lt;details&gt;</p>\n");
  expect(render("[TODO]: later")).toBe("<p>[TODO]: later</p>");
});

test("td ids become links, except inside a link, a path or a longer word", () => {
  const linked = (text: string) => [...(render(text) ?? "").matchAll(/data-issue="(.+?)"/g)].map(([, id]) => id);
  expect(linked("See td-abc123, (TD-ABC124) and `td-abc125`.")).toEqual(["td-abc123", "td-abc124", "td-abc125"]);
  expect(linked("[td-abc123](https://example.com) on feat/td-abc123 or std-abc123 or td-abc123x")).toEqual([]);
});

test.each([
  [String.raw`## Problem\n\nIt fails.\n- [ ] Fix it`, "## Problem\n\nIt fails.\n- [ ] Fix it"],
  [String.raw`Steps:\n1. Run it\n2. See`, "Steps:\n1. Run it\n2. See"],
  ["Fix:\\n\\n```ts\\nlet a;\\n```\\nThen `b`.", "Fix:\n\n```ts\nlet a;\n```\nThen `b`."],
  ["Why:\\n\\n`split('\\n')` and \\\\n stay\n\nAnswer", "Why:\n\n`split('\\n')` and \\\\n stay\n\nAnswer"],
])("line ends that an agent typed as \\n become real ones in %j", (typed, meant) => {
  expect(withLineEnds(typed)).toBe(meant);
});

test.each([
  String.raw`Saved to C:\new\notes`,
  String.raw`Split on \n\n instead of \n`,
  String.raw`It prints "a\n\nb" and 'c\n\nd'`,
  "Call `join('a\\n\\nb')`",
  "```\nprintf a\\n\\nb\n```",
])("a \\n that a text speaks of stays in %j", (text) => {
  expect(withLineEnds(text)).toBe(text);
});

test("any words survive rendering", async () => {
  const word = fc.stringMatching(/^[a-z]{3,8}$/);
  const wrappers = [
    "<#>",
    "</#>",
    "<!-- # -->",
    "<a href=#>",
    "**#**",
    "`#`",
    "\n> #",
    "\n- #",
    "[#]",
    "<?#?>",
    "\n<div>#",
  ];
  const pieces = fc.array(fc.tuple(fc.constantFrom(...wrappers), word), { minLength: 1, maxLength: 12 });
  const property = fc.property(pieces, (parts) => {
    const html = render(parts.map(([wrapper, text]) => wrapper.replace("#", text)).join(" "));
    const shown = html?.replace(/<[^>]*>/g, "");
    for (const [, text] of parts) expect(shown).toContain(text);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test.each([
  ["very long", "word ".repeat(50_000)],
  ["deeply quoted", `${"> ".repeat(5000)}x`],
  ["deeply listed", `${"- ".repeat(5000)}x`],
  ["full of unclosed emphasis", "*a ".repeat(20_000)],
  ["full of unclosed links", "[a](".repeat(20_000)],
])("text that is %s is left to the plain view", (_name, text) => {
  expect(render(text)).toBeUndefined();
});

test("a long ordinary document is rendered", () => {
  const section =
    "## Step\n\n- Call `parse_args()` in **cli.ts**: see [the guide](https://example.com).\n- [x] Done\n\n";
  expect(render(section.repeat(600))?.match(/<h2>/g)).toHaveLength(600);
});
