import { expect } from "vitest";
import { z } from "zod";
import { boardSchema, boardViewSchema } from "#shared/td.ts";
import { PRIORITIES } from "#shared/vocabulary.ts";
import type { Serve } from "#test/support/serve.ts";
import { idsOf, outcome, test } from "./served.ts";

const boardReplySchema = z.object({ board: boardSchema });
const boardsOf = async (serve: Serve) =>
  (await serve.data(z.object({ boards: z.array(boardSchema) }), "GET", "/boards")).boards;

/** A board of five cards, A to E in query order. Its order reads like "CA|BDE", with the pins before the bar. */
async function fiveCards(serve: Serve, label: string) {
  const ids: Record<string, string> = {};
  for (const [index, priority] of PRIORITIES.entries()) {
    const letter = "ABCDE".charAt(index);
    ids[letter] = await serve.create({
      title: `${letter} is a card on a board`,
      description: "Text",
      priority,
      labels: [label],
    });
  }
  const { board } = await serve.data(boardReplySchema, "POST", "/boards", { name: label, query: `label(${label})` });
  const path = `/boards/${board.id}`;
  const order = async (parameters = "") => {
    const { issues } = await serve.data(boardViewSchema, "GET", `${path}?${parameters}`);
    const letters = issues.map((card) => card.issue.title.charAt(0)).join("");
    const pins = issues.filter((card) => card.has_position).length;
    return `${letters.slice(0, pins)}|${letters.slice(pins)}`;
  };
  const pin = async (letter: string, position: number) => {
    await serve.data(z.unknown(), "POST", `${path}/issues`, { issue_id: ids[letter], position });
    return order();
  };
  return { ids, path, order, pin };
}

test("boards are created, read by id or name, edited and deleted", async ({ serve }) => {
  const bug = await serve.create({ type: "bug", description: "Left out of boards" });
  const { board } = await serve.data(boardReplySchema, "POST", "/boards", { name: "Open bugs", query: "type = bug" });
  expect(board).toMatchObject({ name: "Open bugs", query: "type = bug", is_builtin: false });
  expect(await serve.data(boardViewSchema, "GET", "/boards/Open%20bugs")).toMatchObject({
    board,
    issues: [{ issue: { id: bug, description: "" }, has_position: false }],
  });

  const path = `/boards/${board.id}`;
  await serve.send("PATCH", path, { name: "Bugs" });
  expect(await boardsOf(serve)).toContainEqual({ ...board, name: "Bugs" });
  expect(outcome(await serve.send("PATCH", path, { query: "type =" }))).toBe("400 validation_error");
  expect(outcome(await serve.send("POST", "/boards", { name: "", query: "type = bug" }))).toBe("400 validation_error");
  await serve.send("PATCH", path, { query: "type = chore" });
  expect((await serve.data(boardViewSchema, "GET", path)).issues).toEqual([]);

  expect(outcome(await serve.send("DELETE", path))).toBe("200");
  expect(outcome(await serve.send("GET", path))).toBe("404 not_found");
  expect(idsOf(await boardsOf(serve))).not.toContain(board.id);
});

test("the built-in board takes pins but no edit or delete", async ({ serve }) => {
  const path = "/boards/bd-all-issues";
  expect(await boardsOf(serve)).toContainEqual(expect.objectContaining({ id: "bd-all-issues", is_builtin: true }));
  expect(outcome(await serve.send("PATCH", path, { name: "Mine" }))).toBe("403 forbidden");
  expect(outcome(await serve.send("DELETE", path))).toBe("403 forbidden");
  const issue_id = await serve.create({ priority: "P4" });
  await serve.send("POST", `${path}/issues`, { issue_id, position: 1 });
  expect((await serve.data(boardViewSchema, "GET", path)).issues[0]?.issue.id).toBe(issue_id);
});

test("a position is a slot among the pins, counting the moved card", async ({ project, serve }) => {
  const { ids, path, order, pin } = await fiveCards(serve, "slots");
  expect(await order()).toBe("|ABCDE");
  expect(await pin("C", 1)).toBe("C|ABDE");
  expect(await pin("A", 1)).toBe("AC|BDE");
  expect(await pin("B", 2)).toBe("ABC|DE");
  expect(await pin("A", 3)).toBe("BAC|DE");
  expect(await pin("E", 1_000_000)).toBe("BACE|D");
  expect(await pin("E", 2)).toBe("BEAC|D");
  expect((await project.td("board", "show", "slots")).match(/td-[0-9a-f]{6}/g)).toEqual(
    [..."BEACD"].map((letter) => ids[letter]),
  );

  expect(outcome(await serve.send("DELETE", `${path}/issues/${ids.B}`))).toBe("200");
  expect(outcome(await serve.send("DELETE", `${path}/issues/${ids.B}`))).toBe("404 not_found");
  expect(await order()).toBe("EAC|BD");
});

test("hidden pins keep their slots", async ({ serve }) => {
  const { ids, order, pin } = await fiveCards(serve, "hidden");
  for (const letter of "ABC") await pin(letter, 99);
  await serve.move(`${ids.A}`, "close");
  expect(await order()).toBe("BC|DE");
  expect(await order("include_closed=true")).toBe("ABC|DE");
  expect(await pin("D", 2)).toBe("DBC|E");

  await serve.edit(`${ids.D}`, { labels: [] });
  expect(await pin("E", 3)).toBe("EBC|");
});

test("the same gap can be split over and over", async ({ serve }) => {
  const { pin } = await fiveCards(serve, "gaps");
  for (const letter of "ABC") await pin(letter, 99);
  for (let round = 0; round < 12; round++) {
    expect(await pin("C", 2)).toBe("ACB|DE");
    expect(await pin("B", 2)).toBe("ABC|DE");
  }
});
