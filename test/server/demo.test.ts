import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { Checkout } from "#server/demo/checkout.ts";
import { Crew } from "#server/demo/crew.ts";
import { ID } from "#server/demo/samples/ledger/ids.ts";
import { ledger } from "#server/demo/samples/ledger/index.ts";
import { add, commit, type Sample } from "#server/demo/script.ts";
import { seed } from "#server/demo/seed.ts";
import { ScratchProject } from "#test/support/project.ts";
import type { Sandbox } from "#test/support/sandbox.ts";
import { Serve } from "#test/support/serve.ts";
import { tracker } from "#test/support/tracker.ts";
import { test } from "#test/support/vitest.ts";

/** One sample project, whose agents act only when told to. The test plays the user, over HTTP. */
async function staged(sandbox: Sandbox, sample: Sample) {
  const project = new ScratchProject(sandbox, join(sandbox.path, sample.name), tracker);
  const checkout = new Checkout(project.root, {
    tracker: tracker.command,
    home: sandbox.home,
    signal: new AbortController().signal,
  });
  const crew = new Crew(sample, checkout, await seed(sample, checkout));
  const turns = async (count: number) => {
    for (let turn = 0; turn < count; turn++) await crew.takeTurn();
  };
  return { project, turns, user: await Serve.start(project) };
}

test("agents rework a rejection first, and let go of what the user takes away", async ({ sandbox }) => {
  const { project, turns, user } = await staged(sandbox, ledger);
  const before = await user.detail(ID.rounding);
  await user.move(ID.rounding, "reject", { reason: 'Rejected: --zero parts?\n@see "$(this)"' });
  await turns(5);
  const after = await user.detail(ID.rounding);
  expect(after.issue).toMatchObject({ status: "in_review", implementer_session: before.issue.implementer_session });
  expect(after.latest_handoff?.done).toEqual([expect.stringContaining('--zero parts? @see "$(this)"')]);
  expect(await project.git("show", "HEAD")).toMatch(new RegExp(`${ID.rounding}.*--zero parts`, "s"));

  await user.send("DELETE", `/issues/${ID.creditNotes}`);
  await user.move(ID.retries, "block");
  await user.move(ID.retries, "unblock");
  await user.move(ID.retries, "start");
  await user.move(ID.taxRates, "unblock");
  const taken = () => Promise.all([user.detail(ID.creditNotes), user.detail(ID.retries)]);
  const left = await taken();
  await turns(3);
  expect(await taken()).toEqual(left);
  expect((await user.issue(ID.taxRates)).status).toBe("in_progress");
});

test("a routine's new issue replaces its last one, in the backlog and in the code", async ({ sandbox }) => {
  const routine = { title: "Do the same thing once more", steps: [commit("Do it", add("done.txt", "Done\n"))] };
  const stories = [{ title: "Left alone by the agents", ageDays: 1 }];
  const { project, turns, user } = await staged(sandbox, {
    ...ledger,
    agents: ["worker"],
    stories,
    routines: [routine],
  });
  await turns(4);
  const [first = ""] = await user.query("is(in_review)");
  expect(existsSync(join(project.root, "done.txt"))).toBe(true);

  await user.move(first, "approve");
  await turns(1);
  expect(await user.query("once more")).toEqual([expect.not.stringContaining(first)]);
  expect(existsSync(join(project.root, "done.txt"))).toBe(false);
});
