import * as fc from "fast-check";
import { expect, test } from "vitest";
import { ProjectFiles } from "#server/state/project-files.ts";
import { ActivityReader } from "#server/timeline/activity.ts";
import { Observations } from "#server/timeline/observations.ts";
import { formatAnswers, parseAnswers } from "#server/timeline/wording.ts";
import type { StatusChange } from "#shared/events.ts";
import { attemptsIn } from "#shared/history.ts";
import { PLACEHOLDER_HANDOFF, SEE_LOGS } from "#shared/markers.ts";
import type { Issue } from "#shared/td.ts";
import { moveLog, TARGETS } from "#tracker/rules/moves.ts";
import { at, issueWith, type Line } from "./timeline-support.ts";

type Change = Exclude<StatusChange, "release">;

const NEXT: Record<string, Change[]> = {
  open: ["start", "block", "close"],
  in_progress: ["review", "review", "block", "unstart"],
  blocked: ["unblock"],
  in_review: ["reject", "reject", "approve"],
  closed: ["reopen"],
};
const LOOKALIKES = ["Rejected: Redis", "Closed: the leak", "Approved: in my dreams", "Unblocked: the queue"];
const stepArbitrary = fc.record({ choice: fc.nat(), moves: fc.boolean(), reason: fc.boolean(), byUser: fc.boolean() });

/** Plays steps by td's rules. `plain` gives the text of a log that changes nothing. */
function play(steps: Array<{ choice: number; moves: boolean; reason: boolean; byUser: boolean }>, plain: string[]) {
  const issue: Partial<Issue> = { status: "open" };
  const lines: Line[] = [];
  const truth: Array<Change | null> = [];
  for (const { choice, moves, reason, byUser } of steps) {
    const next = NEXT[issue.status ?? ""] ?? [];
    const change = moves ? next[choice % next.length] : undefined;
    truth.push(change ?? null);
    if (!change) {
      lines.push([plain[choice % plain.length] ?? ""]);
      continue;
    }
    const session = byUser && change !== "unstart" ? "web" : "agent";
    const door = session === "web" && change !== "reject" ? "http" : "cli";
    lines.push([moveLog(change, door, reason ? "Because" : ""), change === "block" ? "blocker" : "progress", session]);
    const [status, now] = [TARGETS[change], at(lines.length)];
    Object.assign(issue, { status, updated_at: now });
    if (change === "start" || status === "open") issue.implementer_session = change === "start" ? session : null;
    if (change === "review") issue.review_requested_by_session = session;
    if (status === "closed") Object.assign(issue, { closed_at: now, closed_by_session: session });
  }
  return { issue, lines, truth };
}

const changesIn = (...args: Parameters<typeof issueWith>) =>
  issueWith(...args)
    .timeline.events.slice(1)
    .map(({ kind, status }) => (status ? kind : null));

test("any history that the activity list showed is told exactly, whatever its logs sound like", async () => {
  const property = fc.property(fc.array(stepArbitrary, { maxLength: 25 }), (steps) => {
    const { issue, lines, truth } = play(steps, ["Plain", ...LOOKALIKES]);
    expect(changesIn(issue, { lines, seenAs: truth })).toEqual(truth);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test("any history of changes without reasons is told exactly from its logs alone", async () => {
  const property = fc.property(fc.array(stepArbitrary, { maxLength: 25 }), (steps) => {
    const bare = steps.map((step) => ({ ...step, reason: false }));
    const { issue, lines, truth } = play(bare, ["Plain"]);
    expect(changesIn(issue, { lines })).toEqual(truth);
  });
  await fc.assert(property, { seed: 2, numRuns: 500 });
});

test("lookalikes in work that is still in progress are never taken for changes", async () => {
  const property = fc.property(fc.array(fc.constantFrom("Plain", ...LOOKALIKES), { maxLength: 25 }), (texts) => {
    const lines = ["Started work", ...texts].map((text): Line => [text]);
    const issue = { status: "in_progress", implementer_session: "agent", updated_at: at(1) };
    expect(changesIn(issue, { lines })).toEqual(["start", ...texts.map(() => null)]);
  });
  await fc.assert(property, { seed: 3, numRuns: 300 });
});

test.each<[Line, object]>([
  [["Approved (reviewed by a bot): Sound", "progress", "other"], { text: "Sound", note: "reviewed by a bot" }],
  [["[claude-code] Approved (SELF-REVIEW: Small)", "security"], { text: "Small", note: "self-review" }],
  [["Closed: a duplicate", "progress", "web"], { text: "a duplicate" }],
])("an issue closed by %j has the author's words apart from td's", (line, expected) => {
  const lines: Line[] = [["Submitted for review"], line];
  expect(issueWith({ status: "closed" }, { lines }).timeline.events.at(-1)).toMatchObject({
    status: "closed",
    ...expected,
  });
});

test("what td does by itself is the tracker's doing", () => {
  const lines: Line[] = [["Auto-cascaded to in_review (all children complete)"]];
  const { events } = issueWith({ status: "in_review" }, { lines }).timeline;
  expect(events.at(-1)).toMatchObject({ actor: "tracker", kind: "review" });
});

test("answers are read back as they were written", async () => {
  const text = fc.string({ unit: fc.constantFrom("word", " ", "\n", "> ", "?", "Answer: "), minLength: 1 });
  const answer = fc.record({
    question: text.map((words) => `Q${words}`.trim()),
    answer: fc.constantFrom("Yes", "No\n\n> or?"),
  });
  const property = fc.property(fc.array(answer, { minLength: 1, maxLength: 4 }), (answers) => {
    expect(parseAnswers(formatAnswers(answers)).map(({ question }) => question)).toEqual(
      answers.map(({ question }) => question),
    );
  });
  await fc.assert(property, { seed: 4 });
});

test("a written handoff is told from td's stand-ins", () => {
  const handoffs = [{}, { done: [PLACEHOLDER_HANDOFF] }, { done: ["x"], remaining: [SEE_LOGS] }, { done: ["x"] }];
  const forms = handoffs.map((handoff) => issueWith({ status: "open" }, { handoff }).timeline.handoff?.form);
  expect(forms).toEqual(["empty", "placeholder", "assembled", "written"]);
});

test("results belong to what was tried before them", () => {
  const lines: Line[] = [["r0", "result"], ["t1", "tried"], ["p"], ["r1", "result"], ["h", "hypothesis"]];
  const attempts = attemptsIn(issueWith({ status: "open" }, { lines }).timeline.events);
  expect(attempts.map((attempt) => attempt.map(({ text }) => text))).toEqual([["r0"], ["t1", "r1"], ["h"]]);
});

test("a status change that td lists after its own log still claims it", () => {
  const observations = new Observations(
    new ProjectFiles({ id: "", advise() {} }, "/nowhere"),
    new AbortController().signal,
  );
  const { issue } = issueWith({ status: "in_progress" }).detail;
  const action = { type: "action", timestamp: at(1), session_id: "agent", previous_data: "" };
  const log = { id: "lg-1", issue_id: issue.id, message: "Too hard", type: "progress", timestamp: at(1) };
  const entries = [
    { ...action, action: "create", entity_type: "logs", entity_id: "al-2", new_data: JSON.stringify(log) },
    {
      ...action,
      action: "reopen",
      entity_type: "issue",
      entity_id: "al-1",
      issue_id: issue.id,
      previous_data: JSON.stringify(issue),
      new_data: JSON.stringify({ ...issue, status: "open", updated_at: at(1) }),
    },
  ];
  new ActivityReader(observations).read({ entries, initial: false, overflowed: false });
  expect(observations.statusChanges.get("lg-1")).toBe("unstart");
});
