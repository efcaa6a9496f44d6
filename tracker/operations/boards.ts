import { PIN_GAP, positionAt } from "#tracker/rules/pins.ts";
import { invalidField, Refusal, requireText } from "#tracker/rules/refusal.ts";
import type { StoredBoard } from "#tracker/store/store.ts";
import { freshId, linkId } from "./ids.ts";
import { type Filter, issuesWhere, queryProblem } from "./listing.ts";
import { getIssue, recordAction } from "./records.ts";
import type { Change, View } from "./view.ts";

export type { StoredBoard };

type BoardInput = Partial<Pick<StoredBoard, "name" | "query" | "view_mode">>;

export const listBoards = ({ store }: View) => store.boards.all();

/** Names may repeat; the oldest board of a name answers to it. */
export function getBoard(view: View, idOrName: string): StoredBoard {
  const board = listBoards(view).find(
    ({ id, name }) => id === idOrName || name.toLowerCase() === idOrName.toLowerCase(),
  );
  if (!board) throw new Refusal("not_found", `board not found: ${idOrName}`, "board list");
  return board;
}

function ownBoard(view: View, idOrName: string): StoredBoard {
  const board = getBoard(view, idOrName);
  if (board.is_builtin) throw new Refusal("forbidden", `the built-in board "${board.name}" cannot be changed`);
  return board;
}

function saveBoard(change: Change, base: StoredBoard, input: BoardInput, action: string): StoredBoard {
  const { name = base.name, query = base.query, view_mode = base.view_mode } = input;
  requireText("name", name);
  const problem = queryProblem(change, query);
  if (problem) throw invalidField("query", "tdq_syntax", `invalid TDQ query: ${problem}`, query);
  if (view_mode !== "swimlanes" && view_mode !== "backlog") {
    throw new Refusal("invalid", `invalid view mode: ${view_mode} (use swimlanes or backlog)`);
  }
  const board = { ...base, name, query, view_mode, updated_at: change.now };
  change.store.boards.put(board);
  recordAction(change, action, { type: "board", id: board.id, after: board });
  return board;
}

export function createBoard(change: Change, input: BoardInput): StoredBoard {
  const id = freshId(change.store.boards, "bd-");
  const times = { created_at: change.now, updated_at: change.now };
  const blank = { id, name: "", query: "", is_builtin: false, view_mode: "swimlanes", ...times };
  return saveBoard(change, blank, input, "board_create");
}

export function updateBoard(change: Change, idOrName: string, input: BoardInput): StoredBoard {
  return saveBoard(change, ownBoard(change, idOrName), input, "board_update");
}

export function deleteBoard(change: Change, idOrName: string): StoredBoard {
  const board = ownBoard(change, idOrName);
  change.store.boards.remove({ id: board.id });
  change.store.pins.remove({ board_id: board.id });
  recordAction(change, "board_delete", { type: "board", id: board.id, before: board });
  return board;
}

/** Top first, hidden cards included. */
export const pinsOf = ({ store }: View, board: StoredBoard) =>
  store.pins.all({ board_id: board.id }).sort((a, b) => a.position - b.position);

/** Pinned cards come first, then the rest in the query's order. */
export function boardCards(view: View, board: StoredBoard, filter: Filter) {
  const positions = new Map(pinsOf(view, board).map((pin) => [pin.issue_id, pin.position]));
  const cards = issuesWhere(view, board.query, filter).map((issue) => ({
    issue,
    board_id: board.id,
    position: positions.get(issue.id) ?? 0,
    has_position: positions.has(issue.id),
    category: "",
  }));
  return cards.sort((a, b) => Number(b.has_position) - Number(a.has_position) || a.position - b.position);
}

const pinEntity = (pin: { board_id: string; issue_id: string }) => ({
  type: "board_issue_positions",
  id: linkId("bip_", pin.board_id, pin.issue_id),
});

/** `slot` counts from 1, among all the board's pins. */
export function pinIssue(change: Change, idOrName: string, issueId: string, slot: number): void {
  const board = getBoard(change, idOrName);
  const issue = getIssue(change, issueId);
  const pins = pinsOf(change, board);
  const position = positionAt(slot, pins);
  if (position === undefined) {
    for (const [index, pin] of pins.entries()) change.store.pins.put({ ...pin, position: (index + 1) * PIN_GAP });
    pinIssue(change, board.id, issue.id, slot);
    return;
  }
  const pin = { board_id: board.id, issue_id: issue.id, position };
  change.store.pins.put(pin);
  recordAction(change, "board_set_position", { ...pinEntity(pin), after: pin });
}

export function unpinIssue(change: Change, idOrName: string, issueId: string): void {
  const [board, issue] = [getBoard(change, idOrName), getIssue(change, issueId)];
  const pin = change.store.pins.find({ board_id: board.id, issue_id: issue.id });
  if (!pin) throw new Refusal("not_found", `${issueId} has no position on board ${idOrName}`);
  change.store.pins.remove(pin);
  recordAction(change, "board_unposition", { ...pinEntity(pin), before: pin });
}
