import { expect } from "vitest";
import { z } from "zod";
import { issueDetailSchema, issuePageSchema } from "#shared/td.ts";
import { REVIEW_POLICIES } from "#shared/vocabulary.ts";
import { Dice } from "#test/support/dice.ts";
import { tdLite, tracker } from "#test/support/tracker.ts";
import { test } from "#test/support/vitest.ts";
import { nextOperation, type World } from "./differential-operations.ts";
import { differences, type Operation, Player } from "./differential-player.ts";

/** Try other seeds with `SEED=2`. */
const SEED = process.env.SEED ?? "1";
const OPERATIONS = 500;

const dataOf = <Data>(schema: z.ZodType<Data>, outcome: unknown) => z.object({ data: schema }).parse(outcome).data;
const namesIn = (value: unknown, prefix: string) => [
  ...new Set(JSON.stringify(value).match(new RegExp(`<${prefix}\\d+>`, "g"))),
];

test.for(REVIEW_POLICIES)(
  `%s: ${OPERATIONS} random operations end alike on td and td-lite`,
  { timeout: 900_000 },
  async (policy, { sandbox }) => {
    const [td, lite] = await Promise.all([
      Player.start(sandbox, tracker, policy),
      Player.start(sandbox, tdLite, policy),
    ]);
    const dice = new Dice(`${SEED}/${policy}`);
    const world: World = { issues: [], tagged: false, deleted: [], boards: [], comments: [] };
    const known = new Set<string>();
    let step = "";

    async function playBoth(operation: Operation): Promise<unknown> {
      const [onTd, onLite] = await Promise.all([td.play(operation), lite.play(operation)]);
      expect(differences(onTd.facts, onLite.facts), `${step}\nseen in ${JSON.stringify(operation)}`).toEqual([]);
      return onTd.outcome;
    }
    const get = (path: string) => playBoth({ method: "GET", path });

    async function compareDetails(ids: Iterable<string>): Promise<void> {
      for (const id of ids) {
        const { comments } = dataOf(issueDetailSchema, await get(`/issues/${id}?with=reviews`));
        world.comments = [...world.comments.filter(({ issue_id }) => issue_id !== id), ...comments];
      }
    }

    for (let count = 1; count <= OPERATIONS; count++) {
      const operation = nextOperation(dice, world);
      step = `seed ${SEED}, step ${count}: ${JSON.stringify(operation)}`;
      const outcome = await playBoth(operation);
      const told = JSON.stringify(outcome);
      if (/"token":"(TAGGED|WORK)"/.test(told)) world.tagged = told.includes("TAGGED");
      const gated = "args" in operation && operation.args[0] === "close" && told.includes("cannot_self");
      world.refusedClose = gated ? operation : undefined;
      if ("args" in operation && operation.args[0] === "session") await playBoth({ ...operation, args: ["whoami"] });
      if ("method" in operation && operation.method === "GET") continue;

      const { issues } = dataOf(issuePageSchema, await get("/issues?include_closed=true"));
      world.issues = issues.sort((a, b) => a.id.localeCompare(b.id));
      for (const { id } of issues) known.add(id);
      world.deleted = [...known].filter((id) => !issues.some((issue) => issue.id === id));
      world.boards = [...new Set([...world.boards, ...namesIn(outcome, "bd-")])];
      await compareDetails(count % 50 === 0 ? known : namesIn(operation, "td-"));
    }
    await compareDetails(known);
    expect(known.size).toBeGreaterThan(15);
  },
);
