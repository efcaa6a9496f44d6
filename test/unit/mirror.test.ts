import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Collection } from "#server/replica/collection.ts";
import { agentsBySession } from "#shared/agents.ts";
import { type Board, sessionSchema } from "#shared/td.ts";
import { applyChange, type Mirror } from "#web/live/mirror.ts";

test("a tab that applies every delta holds what the server holds", async () => {
  const board = fc.record({
    id: fc.constantFrom("a", "b", "c", "d"),
    name: fc.constantFrom("x", "y"),
    query: fc.constant(""),
    is_builtin: fc.boolean(),
  });
  const step = fc.tuple(fc.constantFrom("one", "two"), fc.uniqueArray(board, { selector: ({ id }) => id }));
  const property = fc.property(fc.array(step), (steps) => {
    let mirror: Mirror = {};
    const collection = (project: string) =>
      new Collection<Board>().on("change", (delta) => {
        mirror = applyChange(mirror, { type: "change", project, collection: "boards", ...structuredClone(delta) });
      });
    const server = { one: collection("one"), two: collection("two") };
    for (const [project, boards] of steps) {
      server[project].replace(boards);
      const mirrored = mirror.boards?.[project] ?? new Map();
      expect(mirrored.size).toBe(boards.length);
      for (const item of boards) expect(mirrored.get(item.id)).toMatchObject({ ...item, key: `${project}/${item.id}` });
    }
  });
  await fc.assert(property, { seed: 1 });
});

const session = (id: string, fields: object = {}) =>
  sessionSchema.parse({ id, started_at: "2026-01-01T00:00:00Z", ...fields });

test("sessions chain into one agent, in whatever order they are listed", async () => {
  const chain = ["a", "b", "c", "d"].map((id, index, ids) =>
    session(id, { previous_session_id: ids[index - 1], agent_type: "claude-code_4242", branch: "feat/auth" }),
  );
  const property = fc.property(fc.shuffledSubarray([...chain, session("other")], { minLength: 5 }), (sessions) => {
    const agents = agentsBySession(sessions);
    expect(agents.get("c")).toEqual({ id: "a", name: "claude-code on feat/auth", sessions: chain });
    expect(new Set(agents.values()).size).toBe(2);
  });
  await fc.assert(property, { seed: 1 });
});

test("an agent keeps its td name in a new context, and a loop of sessions is one agent", () => {
  const agents = agentsBySession([
    session("a", { name: "importer", previous_session_id: "b" }),
    session("b", { previous_session_id: "a" }),
  ]);
  expect([agents.get("a")?.name, agents.get("b")?.name]).toEqual(["importer", "importer"]);
});
