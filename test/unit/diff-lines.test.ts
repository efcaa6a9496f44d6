import * as fc from "fast-check";
import { expect, test } from "vitest";
import type { FileDiff } from "#shared/review.ts";
import { criteriaIn } from "#web/review/criteria-items.ts";
import { changesOf, chunksOf, quoteOf } from "#web/review/diff/lines.ts";

test("either view draws every line once, with each side in order, in small chunks", async () => {
  const runs = fc.array(fc.tuple(fc.constantFrom(" ", "+", "-"), fc.integer({ min: 1, max: 150 })));
  const property = fc.property(runs, fc.constantFrom("unified", "split"), (signs, view) => {
    const hunk = { oldStart: 7, newStart: 9, lines: signs.flatMap(([sign, count]) => Array(count).fill(`${sign}x`)) };
    const file: FileDiff = { path: "a", change: "modified", additions: 0, deletions: 0, hunks: [hunk] };
    const chunks = chunksOf(file, view);
    for (const other of ["insert", "delete"]) {
      const drawn = chunks.flatMap((chunk) => chunk.hunk.changes).filter(({ type }) => type !== other);
      expect(drawn).toEqual(changesOf(hunk).filter(({ type }) => type !== other));
    }
    expect(chunks.every((chunk) => chunk.hunk.changes.length <= 120)).toBe(true);
  });
  await fc.assert(property, { seed: 5, numRuns: 40 });
});

test("a quote names file and lines, and code cannot close its fence", () => {
  const changes = changesOf({
    oldStart: 3,
    newStart: 10,
    lines: [" ```", "-old\r", "+new", "\\ No newline at end of file"],
  });
  expect(quoteOf("a.md", changes)).toBe("a.md:10-11\n````diff\n ```\n-old\n+new\n````");
  expect(quoteOf("a.md", changes.slice(1, 2))).toBe("a.md:4 (removed)\n```diff\n-old\n```");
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
