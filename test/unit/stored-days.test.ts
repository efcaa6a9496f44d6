import { expect, test } from "vitest";
import { fieldChanges } from "#server/timeline/field-changes.ts";
import { isDeferred, isOverdue } from "#web/issue/due-dates.ts";
import { sortRows } from "#web/list/sorting.ts";
import { rowsOf } from "./rows.ts";

const UNREADABLE = ["05/03/2027", "31.01.2024", "2024-02-30", "2031-13-01", "20240131", "next Tuesday or so"];

test.each(UNREADABLE)("%s makes an issue neither overdue nor deferred", (day) => {
  const row = { status: "open", due_date: day, defer_until: day };
  expect([isOverdue(row, "2029-01-10"), isDeferred(row, "2029-01-10")]).toEqual([false, false]);
});

test("a deferral that carries a time ends on its day", () => {
  expect(isDeferred({ status: "open", defer_until: "2029-01-10T00:00:00Z" }, "2029-01-10")).toBe(false);
});

test("due dates that cannot be read are sorted after the others, and before issues with none", () => {
  const days = ["2024-01-31", "2099-01-01", "05/03/2027", null];
  const rows = Array.from(rowsOf(days.toReversed().map((due_date) => ({ due_date }))).values(), (row) => ({
    ...row,
    key: row.id,
    project: "",
    changedAt: 0,
  }));
  expect(sortRows(rows, "due").map(({ due_date }) => due_date)).toEqual(days);
});

test("the feed gives a date that cannot be read in full", () => {
  expect(fieldChanges({}, { due_date: "next Tuesday or so" }).get("due_date")).toContain("next Tuesday or so");
});
