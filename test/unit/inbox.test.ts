import * as fc from "fast-check";
import { expect, test } from "vitest";
import { itemFor } from "#server/features/inbox/items.ts";
import { resumePrompt } from "#server/features/review/resume.ts";
import { formatAnswers, RELEASE_BLOCK, RELEASE_UNBLOCK } from "#server/timeline/wording.ts";
import { NO_WORK } from "#shared/review.ts";
import { at, issueWith, type Line } from "./timeline-support.ts";

function itemOf(...args: Parameters<typeof issueWith>) {
  const { issue, timeline, history } = issueWith(...args);
  return itemFor(issue, timeline, history, 0);
}

const NEED_KEY: Line = ["Need a key", "blocker"];
const REQUEST: Line = ["Review recorded (changes_requested) by a bot: It leaks", "progress", "other"];

test.each<[string, string, Line[], [kind: string, note: string] | undefined]>([
  ["a blocker log", "in_progress", [["Started work"], NEED_KEY, ["Meanwhile, docs"]], ["blocker", "Need a key"]],
  ["a blocker before other results", "in_progress", [NEED_KEY, ["Tests pass", "result"]], ["blocker", "Need a key"]],
  ["a blocker in td's words", "in_progress", [["Blocked: Need a key", "blocker"]], ["blocker", "Blocked: Need a key"]],
  [
    "a block",
    "blocked",
    [
      ["Blocked: No access", "blocker"],
      ["Still no", "result"],
    ],
    ["blocked", "No access"],
  ],
  ["a bare block after a blocker", "blocked", [NEED_KEY, ["Blocked", "blocker"]], ["blocked", "Need a key"]],
  ["a block without any log", "blocked", [], ["blocked", "Blocked, with no reason given."]],
  ["our own block", "blocked", [["On hold", "blocker", "web"]], undefined],
  [
    "our own release",
    "open",
    [
      [RELEASE_BLOCK, "blocker", "web"],
      [RELEASE_UNBLOCK, "progress", "web"],
    ],
    undefined,
  ],
  ["an unblocked issue", "open", [NEED_KEY, ["Blocked: No access", "blocker"], ["Unblocked: Granted"]], undefined],
  [
    "a blocker before an agent's words that begin like td's",
    "in_progress",
    [["Started work"], NEED_KEY, ["Rejected: a shared key"], ["Unblocked the queue"], ["Started work", "tried"]],
    ["blocker", "Need a key"],
  ],
  ["a closed issue", "closed", [NEED_KEY], undefined],
])("%s", (_, status, lines, expected) => {
  const item = itemOf({ status }, { lines });
  expect(item && [item.kind, item.note]).toEqual(expected);
});

test("a block that was lifted without a log is over", () => {
  const lines: Line[] = [["Blocked: No access", "blocker"]];
  expect(itemOf({ status: "in_progress" }, { lines, seenAs: ["block"] })?.kind).toBe("silent");
});

test("a review is marked as resubmitted, and waits from its submission", () => {
  const lines: Line[] = [
    ["Submitted for review"],
    ["Rejected: No tests", "progress", "web"],
    ["Added them"],
    ["Looks fine", "progress", "other"],
  ];
  const item = itemOf({ status: "in_review", review_requested_by_session: "agent" }, { lines });
  expect(item).toMatchObject({ kind: "review", resubmitted: true, since: Date.parse(at(3)) });
});

test.each<[string, Line[], string[]]>([
  ["the agent's own words", [["Started work"], ["Rejected: a cache"], ["Rejected: a lock", "decision"]], []],
  [
    "a rejection by its own session",
    [["Started work"], ["Submitted for review"], ["Rejected: Oops"], ["Submitted for review"]],
    ["resubmitted"],
  ],
  ["a request for changes", [["Submitted for review"], REQUEST], ["disputed"]],
  ["a request that was outvoted", [REQUEST, ["Review recorded (approved): Fine", "progress", "third"]], []],
  ["a request from the last round", [REQUEST, ["Rejected", "progress", "web"]], ["resubmitted"]],
])("a review's marks after %s", (_, lines, marks) => {
  const item = itemOf({ status: "in_review" }, { lines }) ?? {};
  expect(["resubmitted", "disputed"].filter((mark) => mark in item)).toEqual(marks);
});

test("a question counts in any script, and a filler in none", () => {
  const uncertain = ["是否保留旧接口？", "Нужен ли кэш?", "N/A", "- none -", "…", "No open questions."];
  const asks = issueWith({ status: "in_progress" }, { handoff: { uncertain } }).timeline.questions;
  expect(asks.map(({ text }) => text)).toEqual(uncertain.slice(0, 2));
});

test("an answer ends what it quotes, and not what is asked after it", () => {
  const open = (second: number, ...questions: string[]) => {
    const text = formatAnswers(questions.map((question) => ({ question, answer: "Yes" })));
    const handoff = { uncertain: ["Tabs?", "None.", "Two\n\nlines?"] };
    const issue = { status: "in_progress", description: text };
    const { timeline } = issueWith(issue, { lines: [["x"], NEED_KEY], handoff, comments: [[second, text]] });
    return timeline.questions.map(({ text }) => text);
  };
  expect(open(30, "Need a key", "Two\n\nlines?")).toEqual(["Tabs?"]);
  expect(open(30, "lines?")).toEqual(["Need a key", "Tabs?", "Two\n\nlines?"]);
  expect(open(1, "Need a key", "Tabs?")).toEqual(["Need a key", "Tabs?", "Two\n\nlines?"]);
});

test("an answer as release 0.1 wrote it still counts", () => {
  const text = "> Tabs?\n\nAnswer: Spaces\n\nNote from the human: Thanks";
  const issue = { status: "in_progress", description: `The task\n\n${text}` };
  const { timeline } = issueWith(issue, { handoff: { uncertain: ["Tabs?"] }, comments: [[31, text]] });
  expect(timeline.questions).toEqual([]);
});

test("a snooze that release 0.1 stored still holds", () => {
  const records = { lines: [NEED_KEY], handoff: { uncertain: ["Tabs?"] } };
  expect(itemOf({ status: "in_progress" }, records)?.stamp).toMatch(/^vLeBBmRP\./);
  expect(itemOf({ status: "in_review" }, records)?.stamp).toMatch(/^W7D6syz0\./);
});

test("a resume prompt keeps every part within 150 lines, however much was written", async () => {
  const texts = fc.array(
    fc.string({ unit: fc.constantFrom("word ", "\n", "\r\n"), minLength: 1 }).map((s) => `a${s}`),
    { minLength: 1, maxLength: 300, size: "max" },
  );
  const property = fc.property(texts, texts, (items, more) => {
    const lines = ["progress", "decision", "tried", "blocker"].flatMap((type) =>
      more.map((text): Line => [text, type]),
    );
    const fields = {
      status: "in_progress",
      title: more.join(),
      description: items.join("\n"),
      acceptance: more.join("\n"),
    };
    const { detail, timeline } = issueWith(fields, {
      lines: [["Submitted for review"], [`Rejected: ${items.join("\n")}`], ["Started work"], ...lines],
      handoff: { done: items, remaining: ["The next step", ...items], uncertain: items },
    });
    const prompt = resumePrompt({
      issue: detail.issue,
      timeline,
      command: "td",
      root: "/project",
      waitsFor: items.map((title) => ({ id: "td-000001", title })),
      files: [],
      work: NO_WORK,
      landing: null,
      isChosen: false,
      unlanded: [],
      failedApproaches: more,
    });
    expect(prompt.split(/\r\n|[\r\n]/).length).toBeLessThanOrEqual(150);
    for (const part of [
      "## Task",
      "## Last rejection",
      "- The next step",
      "## Tried or ruled out",
      "td review td-abc123",
    ]) {
      expect(prompt).toContain(part);
    }
  });
  await fc.assert(property, { seed: 5, numRuns: 30 });
});
