import { expect, test } from "vitest";
import { mergeDrafts } from "#web/live/merge-drafts.ts";

test.each([
  ["Hello", "Hello, world", "Hello, world"],
  ["Hello, world", "Hello", "Hello, world"],
  ["One", "Two", "One\n\nTwo"],
  ["Kept", "", "Kept"],
  ['{"a":1}', '{"b":2}', '{"a":1}\n\n{"b":2}'],
])("the comments %j and %j become %j", (stored, typed, merged) => {
  expect(mergeDrafts("comment:api/td-1", stored, typed)).toBe(merged);
});

const mergeForms = (name: string, stored: object, typed: object) =>
  JSON.parse(mergeDrafts(name, JSON.stringify(stored), JSON.stringify(typed)));

test("two edits of a description keep both texts, and one starting point", () => {
  const merged = mergeForms("description:api/td-1", { base: "New", text: "One" }, { base: "Old", text: "Two" });
  expect(merged).toEqual({ base: "New", text: "One\n\nTwo" });
});

test("two new issues keep every text, with the title on one line", () => {
  const merged = mergeForms("new-issue", { title: "One", type: "bug" }, { title: "Two", description: "Why" });
  expect(merged).toEqual({ title: "One Two", type: "bug", description: "Why" });
});
