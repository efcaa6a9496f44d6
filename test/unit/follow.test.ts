import * as fc from "fast-check";
import { expect, test } from "vitest";
import type { FileDiff } from "#shared/review.ts";
import { type Anchor, WHOLE_CHANGE } from "#shared/threads.ts";
import { placeOn } from "#web/issue/follow.ts";
import { edits, fileDiff, readBlob } from "./file-diffs.ts";

const made = async (place: Partial<Anchor>, ...files: FileDiff[]) =>
  (await placeOn({ ...WHOLE_CHANGE, ...place }, files, readBlob)).anchor;
const words = (text: string) => text.split(" ");
const file = (before: string, after: string, path = "a") => fileDiff(path, words(before), words(after));

test("a remark stays on its line through any edit, and is changed only if that went or got a new neighbour", async () => {
  const property = fc.asyncProperty(edits, fc.nat(), fc.boolean(), async ({ before, after }, pick, hasOldFile) => {
    fc.pre(before.length > 0 && after.length > 0);
    const index = pick % before.length;
    const anchor = await made({ path: "a", from: index + 1, to: index + 1 }, fileDiff("a", [], before));
    const read = (hash: string) => (hasOldFile || hash !== anchor.blob ? readBlob(hash) : Promise.resolve(null));
    const placed = await placeOn(anchor, [fileDiff("a", [], after)], read);
    const now = after.indexOf(before[index] ?? "");
    const isAddedBeside = (side: number) =>
      after[now + side]?.startsWith("added") && !before[index + side]?.startsWith("removed");
    if (now >= 0) expect(placed.anchor).toMatchObject({ from: now + 1, to: now + 1, quote: [before[index]] });
    expect(placed.anchor.to).toBeLessThanOrEqual(after.length);
    expect(placed.changed).toBe(now < 0 || (hasOldFile && Boolean(isAddedBeside(-1) || isAddedBeside(1))));
  });
  await fc.assert(property, { seed: 17, numRuns: 400 });
});

const LOAD_SAVE = "load try if nil } } save try if nil } }";
const SAVE_LOAD = "save try if nil } } load try if err } }";
const REMOVED = { path: "a", from: 2, to: 2, removed: true };

test.each<[string, Partial<Anchor>, FileDiff, FileDiff[], boolean, Partial<Anchor>?]>([
  [
    "a rebase puts lines right above it",
    { path: "a", from: 1, to: 1 },
    file("a b", "x b"),
    [file("h a b", "h x b")],
    false,
    { from: 2 },
  ],
  [
    "its line has moved",
    { path: "a", from: 1, to: 1 },
    file("q", "x a b c"),
    [file("q", "a b c x")],
    true,
    { from: 4 },
  ],
  [
    "its function is fixed, and swapped with one like it",
    { path: "a", from: 4, to: 4 },
    file("q", LOAD_SAVE),
    [file("q", SAVE_LOAD)],
    true,
    { from: 10 },
  ],
  [
    "its function is swapped with one like it that is fixed",
    { path: "a", from: 10, to: 10 },
    file("q", LOAD_SAVE),
    [file("q", SAVE_LOAD)],
    false,
    { from: 4 },
  ],
  [
    "its new file is renamed",
    { path: "a", from: 1, to: 1 },
    file("q", "x"),
    [file("q", "x", "b")],
    false,
    { path: "b" },
  ],
  ["its file has left the work", { path: "a", from: 1, to: 1 }, file("q", "x"), [], true],
  ["the removed line is back", REMOVED, file("a b c", "a c x"), [file("a b c", "a b c x")], true],
  ["the removed line has a replacement", REMOVED, file("a b c", "a c"), [file("a b c", "a n c")], true],
  [
    "the removed line is still gone",
    REMOVED,
    file("a b c d", "a c d"),
    [file("h a b c d", "h a c d x")],
    false,
    { from: 3 },
  ],
  [
    "its file is only rebased",
    { path: "a" },
    file("a b c d e", "a b c d x"),
    [file("h a b c d e", "h a b c d x")],
    false,
  ],
  ["its file is edited", { path: "a" }, file("a b", "a x"), [file("a b", "a y")], true],
  ["the whole change gains a file", {}, file("a", "b"), [file("a", "b"), file("a", "c", "b")], true],
  ["the whole change is the same", {}, file("a", "b"), [file("a", "b")], false],
])("a remark when %s", async (_, place, then, now, changed, anchor = {}) => {
  expect(await placeOn(await made(place, then), now, readBlob)).toMatchObject({ changed, anchor });
});

test("of a remark that does not say which code it was on, it is not known whether that changed", async () => {
  const placed = await placeOn({ ...WHOLE_CHANGE, path: "a", from: 2, to: 2 }, [file("a", "b c")], readBlob);
  expect(placed).toMatchObject({ changed: undefined, anchor: { from: 2 } });
});
