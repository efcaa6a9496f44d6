import { expect } from "vitest";
import type { ScratchProject } from "#test/support/project.ts";
import { Serve } from "#test/support/serve.ts";
import { test } from "#test/support/vitest.ts";
import { exported, withPreload } from "./support.ts";

const HOUR = 3_600_000;
const YEAR = 365 * 24 * HOUR;

/** A shell whose clock is off by `offset` milliseconds. */
function withClock(project: ScratchProject, offset: number, session = "agent") {
  const source = `const Real = Date;
    globalThis.Date = class extends Real {
      static now = () => Real.now() + ${offset};
      constructor(...args) { super(...(args.length > 0 ? args : [Date.now()])); }
    };`;
  return withPreload(project, source, session);
}

test.for([HOUR, YEAR])("the last handoff is the latest after a setback of %d ms", async (setback, { project }) => {
  const id = await project.create("Handed off twice");
  await project.td("handoff", id, "--done", "First");
  await (await withClock(project, -setback)).td("handoff", id, "--done", "Second");
  expect((await project.json("show", id)).handoff.done).toEqual(["Second"]);
});

test.for([HOUR, YEAR])(
  "an export keeps the order of writing after a setback of %d ms",
  async (setback, { project }) => {
    const id = await project.create("Written to on two clocks");
    const late = await withClock(project, -setback);
    await project.td("log", id, "First");
    await late.td("log", id, "Second");
    await late.td("comment", id, "Third");
    expect((await exported(project))[0]?.logs.map((log) => log.message)).toEqual(["First", "Second", "Third"]);
  },
);

test("a handoff follows an imported one from a clock that was ahead", async ({ project }) => {
  const timestamp = new Date(Date.now() + HOUR).toISOString();
  const [id = ""] = await project.seed([{ handoffs: [{ done: ["Imported"], timestamp }] }]);
  await project.td("handoff", id, "--done", "Written here");
  expect((await project.json("show", id)).handoff.done).toEqual(["Written here"]);
});

test("issues sort by the order of writing after a setback", async ({ project }) => {
  const ids = [await project.create("First"), await (await withClock(project, -HOUR)).create("Second")];
  for (const field of ["created", "updated"]) {
    expect(await project.json("list", "--sort", field)).toMatchObject(ids.map((id) => ({ id })));
  }
});

test("the activity list begins with the last write after a setback", async ({ project }) => {
  await project.create("First");
  const id = await (await withClock(project, -HOUR)).create("Second");
  expect((await (await Serve.start(project)).activity())[0]).toMatchObject({ issue_id: id });
});

test("the session that acted last is listed first after a setback", async ({ project }) => {
  const { session } = await (await withClock(project, -HOUR, "other")).json("whoami");
  expect((await project.json("session", "list"))[0]).toMatchObject({ session });
});

test("one write with a clock that is far ahead does not date those that follow", async ({ project }) => {
  await (await withClock(project, YEAR, "other")).create("Written next year");
  const { created_at } = await project.json("show", await project.create("Written today"));
  expect(Date.parse(created_at)).toBeLessThanOrEqual(Date.now());
});
