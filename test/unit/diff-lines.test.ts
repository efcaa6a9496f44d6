import * as fc from "fast-check";
import { expect, test } from "vitest";
import { criteriaIn } from "#web/review/criteria-items.ts";
import { changesOf, END, type LineRange, numberOf, partsOf } from "#web/review/diff/lines.ts";
import { asMarkdown } from "#web/review/diff/quote.ts";
import { treeRows } from "#web/review/diff/tree-rows.ts";
import { edits, fileDiff } from "./file-diffs.ts";

const views = fc.constantFrom("unified", "split");

test("whatever is expanded, each line of a file is drawn once or lies in a gap, under its own numbers", async () => {
  const range = fc.tuple(fc.nat(300), fc.nat(60)).map(([from, length]): LineRange => [from, from + length]);
  const property = fc.property(edits, views, fc.array(range, { maxLength: 5 }), ({ before, after }, view, expanded) => {
    const parts = partsOf(fileDiff("a", before, after), view, expanded, after);
    const numbers = parts.flatMap((part) =>
      "hidden" in part
        ? Array.from({ length: part.hidden[1] - part.hidden[0] + 1 }, (_, index) => part.hidden[0] + index)
        : part.lines.flatMap((line) => numberOf(line, "after") ?? []),
    );
    expect(numbers).toEqual(after.map((_, index) => index + 1));
    for (const line of parts.flatMap((part) => ("lines" in part ? part.lines : []))) {
      const [old, now] = [numberOf(line, "before"), numberOf(line, "after")];
      expect([old ? before[old - 1] : line.content, now ? after[now - 1] : line.content]).toEqual([
        line.content,
        line.content,
      ]);
    }
  });
  await fc.assert(property, { seed: 5, numRuns: 200 });
});

test("the whole file has every line of both versions in order, in small chunks", async () => {
  const property = fc.property(edits, views, ({ before, after }, view) => {
    const chunks = partsOf(fileDiff("a", before, after), view, [[1, END]], after).flatMap((part) =>
      "lines" in part ? part : [],
    );
    const without = (other: string) =>
      chunks.flatMap(({ lines }) => lines).flatMap(({ type, content }) => (type === other ? [] : content));
    expect([without("insert"), without("delete")]).toEqual([before, after]);
    expect(chunks.every(({ lines }) => lines.length <= 80)).toBe(true);
  });
  await fc.assert(property, { seed: 6, numRuns: 100 });
});

test("a quote names file and lines, and code cannot close its fence", () => {
  const lines = changesOf({
    oldStart: 3,
    newStart: 10,
    lines: [" ```", "-old\r", "+new", "\\ No newline at end of file"],
  });
  const file = fileDiff("a.md", [], []);
  expect(asMarkdown(file, lines)).toBe("a.md:10-11\n````diff\n ```\n-old\n+new\n````");
  expect(asMarkdown(file, lines.slice(1, 2))).toBe("a.md:4 (removed)\n```diff\n-old\n```");
});

test("the tree joins folders that hold only another, and leaves out what a closed one holds", () => {
  const files = ["a/b/c/1.ts", "a/b/c/2.ts", "a/b/3.ts", "d/4.ts", "5.ts"].map((path) => ({
    ...fileDiff(path, [], []),
    ...{ key: `1 ${path}`, blocks: [], uncommitted: false, viewedAs: "" },
  }));
  const rows = treeRows(files, new Set(["d/"])).map(({ depth, name }) => " ".repeat(depth) + name);
  expect(rows).toEqual(["a/b", " c", "  1.ts", "  2.ts", " 3.ts", "d", "5.ts"]);
});

test.each([
  ["- [x] One\r\n  - nested\r\n* Two\r\n3) Three", ["One\n  - nested", "Two", "Three"]],
  ["Must:\n  - One\n  - Two\n\nThanks", ["One", "Two"]],
  ["## Done when\nOne\n\nTwo", ["One", "Two"]],
  ["- One\n```\n- code\n```", ["One\n```\n- code\n```"]],
  [" \n", []],
])("criteria in %j", (text, expected) => {
  expect(criteriaIn(text).flatMap((part) => (part.criterion ? part.text : []))).toEqual(expected);
});
