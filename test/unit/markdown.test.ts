import fc from "fast-check";
import { expect, test } from "vitest";
import { withLineEnds } from "#shared/line-ends.ts";
import { toHtml } from "#web/markdown/to-html.ts";

const render = (text: string) => toHtml(text, true);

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

test("any words survive rendering", () => {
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
  fc.assert(property, { seed: 1, numRuns: 300 });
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
