import * as fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { FEED_LENGTH, updateFeed } from "#server/features/agents/feed.ts";
import { Summaries } from "#server/features/agents/summaries.ts";
import { Collection } from "#server/replica/collection.ts";
import { agentsBySession, type SessionSummary, STRIP_SPAN, STRIP_STEP } from "#shared/agents.ts";
import { newestFirst, type TimelineEvent } from "#shared/events.ts";
import type { InboxItem } from "#shared/inbox.ts";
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

const log = (id: string, issue: string, time: number): TimelineEvent => ({
  id,
  issue,
  time,
  kind: "progress",
  session: "a",
  actor: "agent",
  text: id,
});
const timelineOf = (id: string, events: TimelineEvent[]) => ({
  id,
  events,
  own: events,
  handoff: null,
  questions: [],
  threads: [],
});

test("with any links, every session belongs to one agent, and no two agents share a name", async () => {
  await fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(15), fc.constantFrom("", "scout", "scout 2")), { maxLength: 12 }), (links) => {
      const sessions = links.map(([link, name], index) =>
        session(`s${index}`, { previous_session_id: `s${link}`, name }),
      );
      const agents = [...new Set(agentsBySession(sessions).values())];
      expect(agents.flatMap((agent) => agent.sessions)).toHaveLength(sessions.length);
      expect(new Set(agents.map(({ name }) => name)).size).toBe(agents.length);
      for (const { sessions: chain } of agents) {
        expect(chain.slice(1).map((link) => link.previous_session_id)).toEqual(chain.slice(0, -1).map(({ id }) => id));
      }
    }),
    { seed: 1 },
  );
});

const namesOf = (...sessions: Session[]) => sessions.map(({ id }) => agentsBySession(sessions).get(id)?.name);

test("agents on one branch are numbered, from the second on", () => {
  const names = ["claude-code on main", "claude-code 2 on main", "claude-code 3 on main"];
  expect(namesOf(session("a"), session("b"), session("c"))).toEqual(names);
});

test("an agent keeps its name when it clears its context", () => {
  expect(namesOf(session("b", { previous_session_id: "a" }), session("a", { name: "scout" }))).toEqual([
    "scout",
    "scout",
  ]);
});

test("of two sessions with one predecessor, the earlier is an agent of its own", () => {
  const after = (minute: number) => ({ previous_session_id: "a", started_at: new Date(minute * 60_000).toISOString() });
  const names = namesOf(session("a"), session("c", { ...after(1), name: "reviewer" }), session("b", after(2)));
  expect(names).toEqual(["claude-code on main", "reviewer", "claude-code on main"]);
});

const [OLD, SILENT_BEFORE, FRESH] = [10, 50, 90];
const summary = (id: string, last: number, fields: Partial<SessionSummary> = {}): SessionSummary => ({
  id,
  last,
  work: { issue: "td-0", kind: "progress", time: last },
  tasks: [],
  bars: [],
  exited: false,
  ...fields,
});

/** A row, and what the Inbox makes of it. */
type Held = Partial<Row> & Partial<Pick<InboxItem, "kind" | "lastWork">>;

test.each<[string, Held[], SessionSummary[], string]>([
  ["it writes", [{ lastWork: FRESH }], [summary("a", FRESH)], "working"],
  ["nobody writes", [{}], [summary("a", OLD)], "silent, to release"],
  ["its next context writes", [{ lastWork: FRESH }], [summary("a", OLD), summary("a2", FRESH)], "working"],
  ["an unlinked session writes", [{ lastWork: FRESH }], [summary("a", OLD), summary("b", FRESH)], "working"],
  ["it logs a blocker", [{ lastWork: FRESH, kind: "blocker" }], [summary("a", FRESH)], "blocked"],
  [
    "it has left a blocker for other work",
    [{ lastWork: FRESH }, { kind: "blocker", lastWork: FRESH }],
    [summary("a", FRESH)],
    "working",
  ],
  [
    "it blocks the child of its epic",
    [{ lastWork: FRESH }, { status: "blocked", kind: "blocked" }],
    [summary("a", FRESH, { work: { issue: "td-1", kind: "block", status: "blocked", time: FRESH } })],
    "blocked",
  ],
  ["its issue is blocked", [{ status: "blocked" }], [summary("a", OLD)], "blocked"],
  ["it has submitted", [{ status: "in_review" }], [summary("a", OLD)], "waiting"],
  ["it has submitted and gone on", [{ status: "in_review" }, { lastWork: FRESH }], [summary("a", FRESH)], "working"],
  ["it holds nothing and is quiet", [], [summary("a", OLD)], "gone"],
  ["its process ends", [{ lastWork: FRESH }], [summary("a", FRESH, { exited: true })], "gone, to release"],
  ["a new process carries on", [{ lastWork: FRESH + 1 }], [summary("a", FRESH, { exited: true })], "gone"],
])("an agent's state when %s", (_, held, summaries, expected) => {
  const item = ({ kind = "silent", lastWork = OLD }: Held, id: string): InboxItem => ({
    id,
    kind,
    lastWork,
    since: lastWork,
    session: "a",
    note: "",
    stamp: "",
  });
  const roster = rosterOf({
    rows: rowsOf(held.map((row) => ({ status: "in_progress", implementer_session: "a", ...row }))),
    inbox: new Map(held.map((row, index) => [`td-${index}`, item(row, `td-${index}`)])),
    summaries: new Map(summaries.map((one) => [one.id, one])),
    agents: agentsBySession([session("a"), session("a2", { previous_session_id: "a" }), session("b")]),
    ownSessions: [],
    silentBefore: SILENT_BEFORE,
  });
  const [worker] = roster;
  expect(`${worker?.state}${worker?.abandoned.length ? ", to release" : ""}`).toBe(expected);
});

test("however the reads of issues fall, the feed has each line once and in its issue's order", async () => {
  const step = fc.record({ issue: fc.constantFrom("x", "y", "z"), tick: fc.boolean(), read: fc.boolean() });
  await fc.assert(
    fc.property(fc.array(step, { maxLength: 60, size: "max" }), (steps) => {
      const entries = new Collection<TimelineEvent>();
      const written: TimelineEvent[] = [];
      const tell = (issue: string) => updateFeed(entries, [timelineOf(issue, linesOf(written, issue))], false);
      const linesOf = (lines: TimelineEvent[], issue: string) => lines.filter((line) => line.issue === issue);
      let time = 0;
      for (const { issue, tick, read } of steps) {
        time += tick ? 1000 : 0.01;
        written.push(log(`line ${written.length}`, issue, time));
        if (read) tell(issue);
      }
      for (const issue of "xyz") tell(issue);
      const shown = entries.values().sort(newestFirst).reverse();
      for (const issue of "xyz") expect(linesOf(shown, issue)).toMatchObject(linesOf(written, issue));
    }),
    { seed: 1 },
  );
});

test("three days of logs leave the feed and a summary no larger than three hours do, and nothing old returns", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const [entries, published] = [new Collection<TimelineEvent>(), new Collection<SessionSummary>()];
  const summaries = new Summaries(published, () => false);
  const written: TimelineEvent[] = [];
  const tell = (events: TimelineEvent[]) => {
    updateFeed(entries, [timelineOf("x", events)], false);
    summaries.update([timelineOf("x", events)]);
    summaries.publish(false);
  };
  for (let step = 0; step < 3 * 24 * 12; step++) {
    vi.advanceTimersByTime(STRIP_STEP);
    const lines = [1, 2].map((line) => ({
      ...log(`${step}.${line}`, "x", Date.now() + line),
      text: "🙂".repeat(1000),
    }));
    written.push(...lines);
    if (step % 10 === 0) tell(written);
  }
  tell(written);
  const before = structuredClone([entries.values(), published.values()]);
  tell(written);
  expect([entries.values(), published.values()]).toEqual(before);
  expect(
    entries
      .values()
      .sort(newestFirst)
      .reverse()
      .map(({ id }) => id),
  ).toEqual(written.slice(-FEED_LENGTH).map(({ id }) => id));
  expect(entries.values().at(-1)?.text).toBe(`${"🙂".repeat(200)}…`);
  expect(published.get("a")?.bars.length).toBeLessThanOrEqual(STRIP_SPAN / STRIP_STEP + 2);
});
