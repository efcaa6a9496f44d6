import * as fc from "fast-check";
import { expect } from "vitest";
import { type BoardOrder, MAX_PINS_AT_ONCE, placementBetween, withPlacement } from "#shared/boards.ts";
import { PRIORITIES } from "#shared/vocabulary.ts";
import type { ScratchProject } from "#test/support/project.ts";
import { FaultProxy } from "#test/support/proxy.ts";
import { test } from "#test/support/vitest.ts";
import { watch } from "./support.ts";

const listed = ({ pinned, rest }: BoardOrder) => [...pinned, ...rest];
const shownByTd = async (project: ScratchProject, board: string) =>
  (await project.td("board", "show", board)).match(/td-[0-9a-f]{6}(?= \S* \[?P\d)/g);

const STATUS_CYCLE = ["open", "blocked", "open", "closed", "open"];
/** Each leaves other cards out, and so hides their pins. */
const QUERIES = ["type = task", "label(a) OR label(b)", "label(b) OR label(c)", "label(a) OR label(c)"];

const steps = fc.array(
  fc.oneof(
    {
      weight: 6,
      arbitrary: fc.record({ view: fc.constantFrom("backlog", "open", "closed"), from: fc.nat(99), to: fc.nat(99) }),
    },
    { weight: 1, arbitrary: fc.record({ unpin: fc.nat(99) }) },
    { weight: 2, arbitrary: fc.record({ query: fc.constantFrom(...QUERIES) }) },
  ),
  { minLength: 20, maxLength: 20 },
);

test("any sequence of reorders gives td the order on screen", async ({ project }) => {
  const issues = Array.from({ length: 15 }, (_, index) => ({
    status: STATUS_CYCLE[index % 5],
    priority: PRIORITIES[index % 4],
    labels: ["abc".charAt(index % 3)],
  }));
  await project.seed(issues);
  const { dashboard, api, row } = await watch(project);
  const isClosed = (id: string) => row(id)?.status === "closed";
  const viewOf = (order: BoardOrder, view: string) =>
    listed(order).filter((id) => (view === "backlog" ? !isClosed(id) : row(id)?.status === view));

  const property = fc.property(steps, async (sequence) => {
    let board = await dashboard.call("POST", `${api}/boards`, { name: "Shuffled", query: QUERIES[0] });
    const path = `${api}/boards/${board.id}`;
    let order: BoardOrder = await dashboard.call("GET", path);
    for (const step of sequence) {
      if ("query" in step) {
        board = await dashboard.call("PATCH", path, { set: step, was: board });
        order = await dashboard.call("GET", path);
      } else if ("unpin" in step) {
        const id = order.pinned[step.unpin % order.pinned.length];
        if (id) order = await dashboard.call("DELETE", `${path}/pins/${id}`);
      } else {
        const wanted = viewOf(order, step.view);
        const [id = ""] = wanted.splice(step.from % wanted.length, 1);
        const index = step.to % (wanted.length + 1);
        const placement = placementBetween(order, id, wanted[index - 1], wanted[index]);
        wanted.splice(index, 0, id);
        const onScreen = withPlacement(order, placement, isClosed);
        expect(viewOf(onScreen, step.view)).toEqual(wanted);
        const others = (of: BoardOrder) => viewOf(of, "backlog").filter((other) => other !== id);
        expect(others(onScreen)).toEqual(others(order));
        order = await dashboard.call("PUT", `${path}/pins/${id}`, placement);
        expect(order).toEqual(onScreen);
      }
    }
    expect(await shownByTd(project, board.id)).toEqual(viewOf(order, "backlog"));
  });
  await fc.assert(property, { seed: 20_260_720, numRuns: 8, endOnFailure: true });
});

test("a card finds its place among many hidden pins in few writes", async ({ project }) => {
  const ids = await project.seed(Array.from({ length: 44 }, (_, index) => ({ labels: index < 40 ? ["done"] : [] })));
  const [a = "", b = "", c = "", deleted = ""] = ids.slice(40);
  const proxy = await FaultProxy.start(project);
  const { board } = (await proxy.serve.send("POST", "/boards", { name: "Next", query: "NOT label(done)" })).data;
  for (const issue_id of [...ids.slice(0, 40), deleted, a, b, c]) {
    await proxy.serve.send("POST", `/boards/${board.id}/issues`, { issue_id, position: 99 });
  }
  await project.td("delete", deleted);
  const { dashboard, api } = await watch(project);
  const place = (id: string, after: string) => dashboard.call("PUT", `${api}/boards/${board.id}/pins/${id}`, { after });

  await place(c, a);
  expect(await shownByTd(project, "Next")).toEqual([a, c, b]);
  expect(proxy.requests.filter((line) => line.startsWith("POST")).length).toBeLessThanOrEqual(12);
  await place(a, c);
  expect(await shownByTd(project, "Next")).toEqual([c, a, b]);
  await expect(place(a, deleted)).rejects.toThrow(`${deleted} is no longer on it`);
});

test("the built-in board reads as in td board show, and refuses a place that takes too many pins", async ({
  project,
}) => {
  await project.seed(
    Array.from({ length: MAX_PINS_AT_ONCE * 1.4 }, (_, index) => ({
      id: `td-${((index * 7919) % 65_521).toString(16).padStart(6, "0")}`,
      status: STATUS_CYCLE[index % 5],
      priority: PRIORITIES[index % 3],
    })),
  );
  const { dashboard, api, row } = await watch(project);
  const path = `${api}/boards/bd-all-issues`;
  const unclosed = listed(await dashboard.call("GET", path)).filter((id) => row(id)?.status !== "closed");
  expect(unclosed).toEqual(await shownByTd(project, "bd-all-issues"));

  const refused = await dashboard.request("PUT", `${path}/pins/${unclosed[0]}`, { after: unclosed.at(-1) });
  expect(refused.body.error.code).toBe("too_large");
  expect((await dashboard.call("GET", path)).pinned).toEqual([]);
});
