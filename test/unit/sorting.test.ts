import * as fc from "fast-check";
import { expect, test } from "vitest";
import { PRIORITIES } from "#shared/vocabulary.ts";
import { SORT_IDS, sortAll, sortRows } from "#web/list/sorting.ts";
import { applyChange, type Mirror } from "#web/live/mirror.ts";
import { rowsOf } from "./rows.ts";

test("a list that is kept sorted through any changes equals one that is sorted afresh", async () => {
  const fields = fc.record({ priority: fc.constantFrom(...PRIORITIES), created: fc.nat(3), active: fc.nat(3) });
  const step = fc.record({
    project: fc.constantFrom("a", "b", "c"),
    rows: fc.array(fields, { maxLength: 80, size: "max" }).map((all) => [...rowsOf(all).values()]),
    skipped: fc.nat(80),
    remove: fc.array(fc.nat(40).map((index) => `td-${index}`)),
    shown: fc.oneof({ arbitrary: fc.constant(["a", "b"]), weight: 4 }, fc.shuffledSubarray(["a", "b", "c"])),
    sort: fc.oneof({ arbitrary: fc.constant(SORT_IDS[0] ?? "priority"), weight: 4 }, fc.constantFrom(...SORT_IDS)),
  });
  const property = fc.property(fc.array(step), (steps) => {
    let mirror: Mirror = {};
    for (const { project, rows, skipped, remove, shown, sort } of steps) {
      const upsert = rows.slice(skipped).map((row) => ({ ...row }));
      mirror = applyChange(mirror, { type: "change", collection: "rows", project, upsert, remove });
      const sources = shown.map((name) => mirror.rows?.[name] ?? new Map());
      const all = sources.flatMap((source) => [...source.values()]);
      expect(sortAll(sources, sort)).toEqual(sortRows(all, sort));
    }
  });
  await fc.assert(property, { seed: 1 });
});
