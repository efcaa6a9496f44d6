import * as fc from "fast-check";
import { expect, test } from "vitest";
import { STATUSES } from "#shared/vocabulary.ts";
import { linkedIds, linksOf, MOST_NODES, viewOf } from "#web/pages/plan/dependencies.ts";
import { descendantsOf, treeOf } from "#web/pages/plan/epic-tree.ts";
import { byWeek, WEEKS } from "#web/pages/plan/figures.ts";
import { layOut, NODE } from "#web/pages/plan/graph-layout.ts";
import { rowsOf } from "./rows.ts";

const idUpTo = (most: number) => fc.nat(most).map((index) => `td-${index}`);

test("with any parents, cycles too, each epic shows once and counts exactly what it leads to", async () => {
  const row = fc.record({
    parent_id: fc.option(idUpTo(14)),
    type: fc.constantFrom("epic", "task"),
    status: fc.constantFrom(...STATUSES),
    points: fc.nat(8),
  });
  await fc.assert(
    fc.property(fc.array(row, { maxLength: 12, size: "max" }), (fields) => {
      const rows = rowsOf(fields);
      const { epics, branches } = treeOf(rows);
      const shown = epics.flatMap((epic) => [epic.row, ...descendantsOf(epic)]);
      expect(new Set(shown).size).toBe(shown.length);
      expect(shown).toEqual(expect.arrayContaining([...rows.values()].filter(({ type }) => type === "epic")));
      const pointsOf = (some: typeof shown) => some.reduce((sum, { points }) => sum + points, 0);
      for (const branch of branches.values()) {
        const below = descendantsOf(branch);
        const closed = below.filter(({ status }) => status === "closed");
        expect([branch.total, branch.counts.closed ?? 0]).toEqual([below.length, closed.length]);
        expect([branch.points, branch.closedPoints]).toEqual([pointsOf(below), pointsOf(closed)]);
      }
    }),
    { seed: 1 },
  );
});

test("a chain of 20,000 parents is counted", () => {
  const rows = rowsOf(Array.from({ length: 20_000 }, (_, index) => ({ type: "epic", parent_id: `td-${index - 1}` })));
  expect(treeOf(rows).epics.map(({ total }) => total)).toEqual([19_999]);
});

test("any graph is drawn at a readable size, with all its arrows and no issue over another", async () => {
  const graph = fc
    .integer({ min: 2, max: 60 })
    .chain((size) =>
      fc.array(fc.uniqueArray(idUpTo(size - 1), { maxLength: 3 }), { minLength: size, maxLength: size }),
    );
  await fc.assert(
    fc.property(graph, fc.option(idUpTo(20), { nil: undefined }), (waits, chosen) => {
      const rows = [...rowsOf(waits.map((blockers) => ({ blockers }))).values()];
      const links = linksOf(rows);
      const view = viewOf(links, chosen);
      expect(view.ids.length).toBeLessThanOrEqual(MOST_NODES);
      if (chosen && linkedIds(links).has(chosen)) expect(view.ids).toContain(chosen);
      const arrows = rows
        .flatMap(({ id, blockers }) => blockers.map((blocker) => [blocker, id]))
        .filter((ends) => ends.every((id) => view.ids.includes(id)));
      const { nodes, edges } = layOut(view, 1000);
      expect(edges.map(({ from, to }) => [from, to]).sort()).toEqual(arrows.sort());
      expect(edges.map(({ path }) => path).join()).not.toContain("NaN");
      for (const a of nodes) {
        expect(nodes.filter((b) => Math.abs(a.x - b.x) < NODE.width && Math.abs(a.y - b.y) < NODE.height)).toEqual([a]);
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("weeks begin on the local Monday, leave out reopened issues, and end where a dormant project did", () => {
  const monday = +new Date(2026, 2, 30);
  const rows = rowsOf([
    { created: monday - 1, status: "closed", closed: monday },
    { created: monday, status: "open", closed: monday },
  ]);
  for (const now of [monday + 1, +new Date(2028, 0, 1)]) {
    const weeks = byWeek([...rows.values()], now);
    expect(weeks).toHaveLength(WEEKS);
    expect(weeks.slice(-2).map(({ day, created, closed }) => [day, created.rows.length, closed.rows.length])).toEqual([
      ["2026-03-23", 1, 0],
      ["2026-03-30", 1, 1],
    ]);
  }
});
