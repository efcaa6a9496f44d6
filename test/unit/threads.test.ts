import * as fc from "fast-check";
import { expect, test } from "vitest";
import { formatRemarks, parseRemarks } from "#server/timeline/remarks.ts";
import { readThreads, splitOffRemarks } from "#server/timeline/threads.ts";
import type { EventKind } from "#shared/events.ts";
import { placeName, type Remark } from "#shared/threads.ts";

const AWKWARD = [
  "Remarks:",
  "2. b.ts:3",
  "> quoted",
  "",
  "```",
  "   indented",
  "(td-tower record 1: 1=a/b)",
  "a\\n\\nb",
  "#1 x",
];
const line = fc.oneof(fc.constantFrom(...AWKWARD), fc.string({ unit: "grapheme" }));
const text = fc.array(line, { maxLength: 5 }).map((lines) => lines.join("\n").trim());
const path = fc.oneof(
  fc.constantFrom(
    "",
    "src/a.ts",
    "Makefile",
    "Whole change",
    "a b.ts:3",
    "a.ts (again)",
    '"x"',
    "*.ts",
    "a.",
    "é/ü.ts",
    "a\nb",
  ),
  fc.string({ unit: "binary" }),
);
const stamp = fc.constantFrom("", "0", "0123456789");
const remark = fc
  .record({
    path,
    from: fc.nat(3),
    more: fc.nat(2),
    removed: fc.boolean(),
    quote: fc.array(line, { maxLength: 3 }),
    blob: stamp,
    digest: stamp,
    text: text.filter(Boolean),
    again: fc.boolean(),
  })
  .map(({ path, from, more, removed, quote, blob, digest, ...rest }): Omit<Remark, "number"> => {
    const lines =
      path && from ? { from, to: from + more, removed, quote } : { from: 0, to: 0, removed: false, quote: [] };
    return { anchor: { path, ...lines, blob, digest }, ...rest };
  });

test("any reason and remarks are read back as they were written", async () => {
  const reminders = fc.option(
    fc.array(fc.nat(9)).map((stillOpen) => ({ command: "td", id: "td-abc123", stillOpen })),
    { nil: undefined },
  );
  const property = fc.property(
    text,
    fc.array(remark, { minLength: 1, maxLength: 4 }),
    reminders,
    (reason, drafts, reminders) => {
      const remarks = drafts.map((draft, index) => ({ ...draft, number: index + 9 }));
      expect(parseRemarks(formatRemarks(reason, remarks, reminders), true)).toEqual({ text: reason, remarks });
    },
  );
  await fc.assert(property, { seed: 17, numRuns: 2000 });
});

type Said = [who: string, kind: EventKind, text: string];

function threadsOf(...records: Said[]) {
  const events = records.map(([session, kind, text], time) =>
    splitOffRemarks({
      id: `${time}`,
      issue: "td-1",
      time,
      actor: session === "user" ? "user" : "agent",
      session,
      kind,
      text,
    }),
  );
  return readThreads(events);
}

test.each([
  ["1. src/a.ts:12 Too long", "src/a.ts:12", "Too long"],
  ["No.\n\n1) **`src/a.ts:12-14`** — Too long\nby far", "src/a.ts:12-14", "Too long\nby far"],
  ["1. src/a.ts#L12-L14: Too long", "src/a.ts:12-14", "Too long"],
  ["1. `a.ts` (line 12): Too long", "a.ts:12", "Too long"],
  ["1. Makefile:12:5 - Too long", "Makefile:12", "Too long"],
  ["Two things.\\n1. a.ts:1 Too long", "a.ts:1", "Too long"],
  ["## Remarks\r\n1. src/a.ts: Too long\r\n", "src/a.ts", "Too long"],
  ["Remarks:\n1. Too long. Split it", "Whole change", "Too long. Split it"],
  ["Remarks:\n1. Retry/backoff is missing", "Whole change", "Retry/backoff is missing"],
  ["Remarks:\n1. console.log is left in", "Whole change", "console.log is left in"],
])("an agent's rejection %j opens a thread", (reason, place, said) => {
  const threads = threadsOf(["reviewer", "reject", reason]);
  expect(threads.map(({ anchor, messages }) => [placeName(anchor), messages[0]?.text])).toEqual([[place, said]]);
});

test.each<Said>([
  ["reviewer", "reject", "1. Add tests\n2. Fix the docs"],
  ["worker", "comment", "1. src/a.ts:12 is where I began"],
  ["worker", "progress", "Remarks:\n1. src/a.ts:12 x"],
])("%s's %s %j opens none", (...said) => {
  expect(threadsOf(said)).toEqual([]);
});

const THREE: Said = ["user", "reject", "1. a.ts:1 A\n2. a.ts:2 B\n3. a.ts:3 C"];

test.each<[EventKind, string, string[][]]>([
  ["comment", "#2 Done", [[], ["Done"], []]],
  ["comment", "Re #1, #3: no\nbecause", [["no\nbecause"], [], ["no\nbecause"]]],
  ["comment", "All read.\n- **Remark 1:** yes\n- #2 — no", [["yes"], ["no"], []]],
  ["comment", "1. yes\n2) no\n3: maybe", [["yes"], ["no"], ["maybe"]]],
  ["comment", "#3 Two reasons:\n1. speed\n2. size", [[], [], ["Two reasons:\n1. speed\n2. size"]]],
  ["comment", "#1 Run:\n```\n#2 is a comment\n```", [["Run:\n```\n#2 is a comment\n```"], [], []]],
  ["comment", "To test:\n1. run it", [[], [], []]],
  ["comment", "#12 is merged, and #1 too", [[], [], []]],
  ["comment", "1) not needed\n2 - done", [["not needed"], ["done"], []]],
  ["comment", "#1 fixed. #3 by design. #77 has more", [["fixed."], [], ["by design. #77 has more"]]],
  ["comment", "Remarks:\n1. Fixed\n3. a.ts:3 Kept", [["Fixed"], [], ["Kept"]]],
  ["progress", "#2 Done", [[], ["Done"], []]],
  ["progress", "1. Read the code", [[], [], []]],
])("an agent's %s %j replies to the right threads", (kind, said, replies) => {
  const threads = threadsOf(THREE, ["worker", kind, said]);
  expect(threads.map(({ messages }) => messages.slice(1).map(({ text }) => text))).toEqual(replies);
  expect(threads.map(({ replied }) => replied)).toEqual(replies.map(({ length }) => length > 0));
});

test("only the user resolves a thread, and sending it again opens it and awaits a new reply", () => {
  const threads = threadsOf(
    THREE,
    ["worker", "comment", "Resolved remark #1."],
    ["worker", "comment", "#3 No"],
    ["user", "comment", "Resolved remark #2."],
    ["user", "comment", "Resolved remark #3."],
    ["user", "reject", "3. a.ts:9 (again)\n   Yes"],
  );
  expect(threads.map(({ resolved, replied, anchor }) => [resolved, replied, anchor.from])).toEqual([
    [false, false, 1],
    [true, false, 2],
    [false, false, 9],
  ]);
});

test("a reviewer who counts from 1 again gets new numbers, and replies go by the latest list", () => {
  const threads = threadsOf(
    THREE,
    ["reviewer", "reject", "1. b.ts:1 D"],
    ["worker", "comment", "#1 Done"],
    ["user", "comment", "Resolved remark #1."],
  );
  expect(threads.map(({ number, replied, resolved }) => [number, replied, resolved])).toEqual([
    [1, false, true],
    [2, false, false],
    [3, false, false],
    [4, true, false],
  ]);
});
