import fc from "fast-check";
import { expect, test } from "vitest";
import { itemFor } from "#server/features/inbox/rules.ts";
import { resumePrompt } from "#server/features/review/resume.ts";
import { formatAnswers, openAsks } from "#shared/inbox.ts";
import { PLACEHOLDER_HANDOFF, SEE_LOGS } from "#shared/markers.ts";
import { attemptsIn, type HandoffLists, handoffKind } from "#shared/story.ts";
import { type Issue, type IssueDetail, issueDetailSchema } from "#shared/td.ts";

const OURS = ["web"];
const at = (second: number) => new Date(Date.UTC(2026, 2, 1, 9, 0, second)).toISOString();
type Line = [message: string, type?: string, session?: string];

function detailOf(fields: Partial<Issue>, lines: Line[] = [], handoff?: Partial<HandoffLists>): IssueDetail {
  const id = "td-abc123";
  return issueDetailSchema.parse({
    issue: { id, title: "Title", type: "task", priority: "P2", created_at: at(0), updated_at: at(0), ...fields },
    logs: lines.map(([message, type = "progress", session_id = "agent"], index) => ({
      id: `lg-${index}`,
      message,
      type,
      session_id,
      timestamp: at(index),
    })),
    latest_handoff: handoff ? { id: "ho-1", issue_id: id, session_id: "agent", timestamp: at(30), ...handoff } : null,
  });
}

function answered(detail: IssueDetail, second: number, ...questions: string[]): IssueDetail {
  const text = formatAnswers(questions.map((question) => ({ question, answer: "Yes" })));
  return {
    ...detail,
    comments: [{ id: "c", issue_id: detail.issue.id, session_id: "web", text, created_at: at(second) }],
  };
}

const NEED_KEY: Line = ["Need a key", "blocker"];
const REQUEST: Line = ["Review recorded (changes_requested) by a bot: It leaks", "progress", "other"];

test.each<[string, string, Line[], [kind: string, note: string] | undefined]>([
  ["a blocker log", "in_progress", [["Started work"], NEED_KEY, ["Meanwhile, docs"]], ["blocker", "Need a key"]],
  ["a blocker before other results", "in_progress", [NEED_KEY, ["Tests pass", "result"]], ["blocker", "Need a key"]],
  ["a blocker in td's words", "in_progress", [["Blocked: Need a key", "blocker"]], ["blocker", "Need a key"]],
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
      ["Released", "blocker", "web"],
      ["Free", "progress", "web"],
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
  const item = itemFor(detailOf({ status }, lines), OURS);
  expect(item && [item.kind, item.note]).toEqual(expected);
});

test("a block that was lifted without a log is over, but a handoff does not end a blocker", () => {
  const lines: Line[] = [["Blocked: No access", "blocker"]];
  const edited = { status: "in_progress", updated_at: at(30) };
  expect(itemFor(detailOf(edited, lines), OURS)).toBeUndefined();
  expect(itemFor(detailOf(edited, lines, { done: ["The rest"] }), OURS)?.note).toBe("No access");
});

test("a review is marked as resubmitted, and waits from the agent's last word", () => {
  const lines: Line[] = [
    ["Rejected: No tests", "progress", "web"],
    ["Added them"],
    ["Looks fine", "progress", "other"],
  ];
  const item = itemFor(detailOf({ status: "in_review", implementer_session: "agent" }, lines), OURS);
  expect(item).toMatchObject({ kind: "review", resubmitted: true, since: Date.parse(at(1)) });
});

test.each<[string, Line[], string[]]>([
  ["the agent's own words", [["Started work"], ["Rejected: a cache"], ["Rejected: a lock", "decision"]], []],
  ["a rejection by its own session", [["Started work"], ["Submitted for review"], ["Rejected: Oops"]], ["resubmitted"]],
  ["a request for changes", [["Submitted for review"], REQUEST], ["disputed"]],
  ["a request that was outvoted", [REQUEST, ["Review recorded (approved): Fine", "progress", "third"]], []],
  ["a request from the last round", [REQUEST, ["Rejected", "progress", "web"]], ["resubmitted"]],
])("a review's marks after %s", (_, lines, marks) => {
  const item = itemFor(detailOf({ status: "in_review" }, lines), OURS) ?? {};
  expect(["resubmitted", "disputed"].filter((mark) => mark in item)).toEqual(marks);
});

test("a question counts in any script, and a filler in none", () => {
  const uncertain = ["是否保留旧接口？", "Нужен ли кэш?", "N/A", "- none -", "…", "No open questions."];
  const asks = openAsks(detailOf({ status: "in_progress" }, [], { uncertain }), OURS);
  expect(asks.map(({ text }) => text)).toEqual(uncertain.slice(0, 2));
});

test("an answer clears what it quotes, and a blocker raised again is open again", () => {
  const detail = detailOf({ status: "in_progress" }, [["x"], NEED_KEY], {
    uncertain: ["Tabs?", "None.", "Two\n\nlines?"],
  });
  const open = (from: IssueDetail) => openAsks(from, OURS).map(({ text }) => text);
  expect(open(detail)).toEqual(["Need a key", "Tabs?", "Two\n\nlines?"]);
  expect(open(answered(detail, 1, "Need a key", "Two\n\nlines?"))).toEqual(["Tabs?"]);
  expect(open(answered(detail, 0, "Need a key", "Tabs?", "lines?"))).toEqual(["Need a key", "Two\n\nlines?"]);
});

test("a dismissed question comes back for a new question, not for progress", () => {
  const stamp = (lines: Line[], uncertain: string[]) =>
    itemFor(detailOf({ status: "in_progress" }, lines, { uncertain }), OURS)?.stamp;
  expect(stamp([["Working"]], ["Tabs?"])).toBe(stamp([], ["Tabs?"]));
  expect(stamp([], ["Tabs?", "Spaces?"])).not.toBe(stamp([], ["Tabs?"]));
});

test("tells a written handoff from td's stand-ins, and pairs attempts with results", () => {
  const kind = (lists?: Partial<HandoffLists>) => handoffKind(detailOf({ status: "open" }, [], lists).latest_handoff);
  const lists = [
    undefined,
    {},
    { done: [PLACEHOLDER_HANDOFF] },
    { done: ["x"], remaining: [SEE_LOGS] },
    { done: ["x"] },
  ];
  expect(lists.map(kind)).toEqual(["missing", "empty", "placeholder", "assembled", "written"]);

  const { logs } = detailOf({ status: "open" }, [
    ["r0", "result"],
    ["t1", "tried"],
    ["p"],
    ["r1", "result"],
    ["h", "hypothesis"],
  ]);
  const pairs = attemptsIn(logs).map(({ tried, results }) => [
    tried?.message,
    ...results.map(({ message }) => message),
  ]);
  expect(pairs).toEqual([[undefined, "r0"], ["t1", "r1"], ["h"]]);
});

test("a resume prompt keeps every part within 150 lines, however much was written", () => {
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
    const prompt = resumePrompt({
      detail: detailOf(fields, [[`Rejected: ${items.join("\n")}`], ...lines], {
        done: items,
        remaining: ["The next step", ...items],
        uncertain: items,
      }),
      command: "td",
      root: "/project",
      ownSessions: OURS,
      waitsFor: items.map((title) => ({ id: "td-000001", title })),
      files: [],
      progress: items.map((message) => ({ message, type: "progress", timestamp: at(40), session_id: "agent" })),
      work: { basis: "range", branch: null, commits: [], notes: [], digest: "" },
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
  fc.assert(property, { seed: 5, numRuns: 30 });
});
