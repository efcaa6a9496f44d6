import * as fc from "fast-check";
import { expect } from "vitest";
import { test } from "#test/support/vitest.ts";
import { byId, rowsInTd, watch } from "./support.ts";

const ISSUES = 6;
const ZONES = ["UTC", "Asia/Tokyo", "America/Los_Angeles"];
const MOVES = ["start", "review", "approve", "reject", "block", "unblock", "close", "reopen"];

const COMMANDS: Array<(id: string, other: string) => string[]> = [
  ...[...MOVES, "unstart", "delete", "restore"].map((name) => (id: string) => [name, id]),
  (id) => ["log", id, "A line"],
  (id) => ["handoff", id, "--done", "A step"],
  (id, other) => ["update", id, "--title", `Renamed after ${other}`, "--labels", other],
  (id, other) => ["dep", "add", id, other],
  (id, other) => ["dep", "add", other, id],
  (id, other) => ["dep", "rm", id, other],
  (_id, other) => ["create", "Made along the way", "--depends-on", other],
];

const step = fc.record({
  door: fc.constantFrom("cli", "cli", "cli", "cli", "cli", "page", "page", "import"),
  action: fc.noBias(fc.nat(1000)),
  issue: fc.nat(ISSUES - 1),
  other: fc.nat(ISSUES - 1),
});

test("after any writes by agents in three time zones, the page and imports, a tab equals td", async ({ project }) => {
  const [epic = ""] = await project.seed([{ type: "epic" }]);
  const ids = await project.seed(Array.from({ length: ISSUES }, (_, n) => ({ parent_id: n < 2 ? epic : null })));
  const { dashboard, tab, move } = await watch(project);
  const scripts = fc.tuple(...ZONES.map(() => fc.array(step, { minLength: 6, maxLength: 6 })));

  const property = fc.property(scripts, async (writers) => {
    const play = writers.map(async (steps, n) => {
      const agent = project.as(`agent-${n}`, { env: { TZ: ZONES[n] } });
      for (const { door, action, issue, other } of steps) {
        const [id = "", otherId = ""] = [ids[issue], ids[other]];
        if (door === "import") await agent.seed([{ dependsOn: [id] }]);
        else if (door === "page") await move(id, MOVES[action % MOVES.length] ?? "");
        else await agent.attempt(COMMANDS[action % COMMANDS.length]?.(id, otherId) ?? []);
      }
    });
    await Promise.all(play);
    const expected = await rowsInTd(project);
    await expect.poll(() => tab.items(project, "rows").sort(byId)).toMatchObject(expected);
    expect((await dashboard.connect()).items(project, "rows").sort(byId)).toMatchObject(expected);
  });
  await fc.assert(property, { seed: 20_270_102, numRuns: 5, endOnFailure: true });
});
