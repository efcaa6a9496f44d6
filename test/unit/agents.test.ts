import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { Feed } from "#server/features/agents/feed.ts";
import { Traces } from "#server/features/agents/traces.ts";
import { Collection } from "#server/replica/collection.ts";
import {
  FEED_LENGTH,
  type FeedEntry,
  type Happening,
  newestFirst,
  STRIP_SPAN,
  STRIP_STEP,
  type Trace,
} from "#shared/activity.ts";
import { agentsBySession } from "#shared/agents.ts";
import type { Row } from "#shared/protocol.ts";
import type { Session } from "#shared/td.ts";
import { rosterOf } from "#web/pages/agents/roster.ts";
import { rowsOf } from "./rows.ts";

const session = (id: string, fields: Partial<Session> = {}): Session => ({
  id,
  name: "",
  branch: "main",
  agent_type: "claude-code_4242",
  agent_pid: 4242,
  previous_session_id: null,
  started_at: new Date(0).toISOString(),
  last_activity: null,
  ...fields,
});

const log = (id: string, issue: string, time: number, kind = "progress"): Happening => ({
  id,
  issue,
  time,
  kind,
  session: "a",
  source: "log",
  text: id,
});

test("every session belongs to one agent, that of its predecessor, in any order and with any links", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(15), { maxLength: 12 }), (links) => {
      const sessions = links.map((link, index) => session(`s${index}`, { previous_session_id: `s${link}` }));
      const agents = agentsBySession(sessions);
      expect([...new Set(agents.values())].flatMap((agent) => agent.sessions)).toHaveLength(sessions.length);
      for (const [index, link] of links.entries()) {
        if (link < links.length) expect(agents.get(`s${index}`)).toBe(agents.get(`s${link}`));
      }
    }),
    { seed: 1 },
  );
  const names = (...sessions: Session[]) => agentsBySession(sessions).get("a")?.name;
  expect(names(session("a", { branch: "feat/auth" }))).toBe("claude-code on feat/auth");
  expect(names(session("b", { previous_session_id: "a" }), session("a", { name: "scout" }))).toBe("scout");
});

const [OLD, SILENT_BEFORE, FRESH] = [10, 50, 90];
const trace = (id: string, last: number, fields: Partial<Trace> = {}): Trace => ({
  id,
  last,
  line: log("line", "td-0", last),
  tasks: [],
  bars: [],
  ...fields,
});
const blocker = { line: log("line", "td-0", FRESH, "blocker") };

test.each<[string, Array<Partial<Row>>, Trace[], string]>([
  ["it writes", [{ active: FRESH }], [trace("a", FRESH)], "working"],
  ["nobody writes", [{}], [trace("a", OLD)], "silent, to release"],
  ["its next context writes", [{ active: FRESH }], [trace("a", OLD), trace("a2", FRESH)], "working"],
  ["an unlinked session writes", [{ active: FRESH }], [trace("a", OLD), trace("b", FRESH)], "working"],
  [
    "only the user writes",
    [{ active: FRESH, activeSession: "web" }],
    [trace("a", OLD), trace("web", FRESH)],
    "silent, to release",
  ],
  ["a child is written to", [{}, { parent_id: "td-0", active: FRESH, status: "closed" }], [trace("a", OLD)], "working"],
  ["it logs a blocker", [{ active: FRESH }], [trace("a", FRESH, blocker)], "blocked"],
  ["its blocker is answered", [{ active: FRESH + 1 }], [trace("a", FRESH, blocker)], "working"],
  [
    "its work session logs a blocker on two issues",
    [{ active: FRESH }, { active: FRESH }],
    [trace("a", FRESH, { line: log("line", "td-1", FRESH, "blocker") })],
    "blocked",
  ],
  [
    "it blocks the child of its epic",
    [{}, { status: "blocked", parent_id: "td-0", active: FRESH }],
    [trace("a", FRESH, { line: { ...log("line", "td-1", FRESH), source: "move", kind: "block" } })],
    "blocked",
  ],
  ["its issue is blocked", [{ status: "blocked" }], [trace("a", OLD)], "blocked"],
  ["it has submitted", [{ status: "in_review" }], [trace("a", OLD)], "waiting"],
  ["it has submitted and gone on", [{ status: "in_review" }, { active: FRESH }], [trace("a", FRESH)], "working"],
  ["it holds nothing and is quiet", [{ status: "closed" }], [trace("a", OLD)], "gone"],
  ["its process ends", [{ active: FRESH }], [trace("a", FRESH, { exited: true })], "gone, to release"],
  ["a new process carries on", [{ active: FRESH }], [trace("a", FRESH, { exited: true }), trace("b", FRESH)], "gone"],
])("an agent's state when %s", (_, rows, traces, expected) => {
  const roster = rosterOf({
    rows: rowsOf(rows.map((row) => ({ status: "in_progress", implementer_session: "a", active: OLD, ...row }))),
    traces: new Map(traces.map((one) => [one.id, one])),
    agents: agentsBySession([session("a"), session("a2", { previous_session_id: "a" }), session("b"), session("web")]),
    ownSessions: ["web"],
    silentBefore: SILENT_BEFORE,
  });
  const [worker, ...others] = roster;
  expect(`${worker?.state}${worker?.abandoned.length ? ", to release" : ""}`).toBe(expected);
  expect(others.filter(({ agent }) => agent.id !== "b")).toEqual([]);
});

test("however the reads of issues fall, the feed has each line once and in its issue's order", () => {
  const step = fc.record({ issue: fc.constantFrom("x", "y", "z"), tick: fc.boolean(), read: fc.boolean() });
  fc.assert(
    fc.property(fc.array(step, { maxLength: 60, size: "max" }), (steps) => {
      const entries = new Collection<FeedEntry>(() => {});
      const feed = new Feed(entries);
      const written: Happening[] = [];
      const linesOf = (lines: Happening[], issue: string) => lines.filter((line) => line.issue === issue);
      let time = 0;
      for (const { issue, tick, read } of steps) {
        if (tick) time += 1000;
        written.push(log(`line ${written.length}`, issue, time));
        if (read) feed.tell(linesOf(written, issue), false);
      }
      for (const issue of "xyz") feed.tell(linesOf(written, issue), false);
      const shown = entries.values().sort(newestFirst).reverse();
      for (const issue of "xyz") expect(linesOf(shown, issue)).toMatchObject(linesOf(written, issue));
    }),
    { seed: 1 },
  );
});

test("three days of logs leave the feed and a trace no larger than three hours do, and nothing old returns", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const [entries, published] = [new Collection<FeedEntry>(() => {}), new Collection<Trace>(() => {})];
  const [feed, traces] = [new Feed(entries), new Traces(published)];
  const written: Happening[] = [];
  const tell = (happenings: Happening[]) => {
    feed.tell(happenings, false);
    traces.note(happenings);
    traces.publish(false);
  };
  for (let step = 0; step < 3 * 24 * 12; step++) {
    vi.advanceTimersByTime(STRIP_STEP);
    const lines = [1, 2].map((line) => ({ ...log(`${step}.${line}`, "x", Date.now()), text: "🙂".repeat(1000) }));
    written.push(...lines);
    tell(lines);
  }
  const before = structuredClone([entries.values(), published.values()]);
  tell(written);
  expect([entries.values(), published.values()]).toEqual(before);
  expect(entries.values().map(({ id }) => id)).toEqual(written.slice(-FEED_LENGTH).map(({ id }) => id));
  expect(entries.values().at(-1)?.text).toBe(`${"🙂".repeat(200)}…`);
  expect(published.get("a")?.bars.length).toBeLessThanOrEqual(STRIP_SPAN / STRIP_STEP + 2);
});
