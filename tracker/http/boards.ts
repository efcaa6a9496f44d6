import { z } from "zod";
import {
  boardCards,
  createBoard,
  deleteBoard,
  getBoard,
  listBoards,
  pinIssue,
  unpinIssue,
  updateBoard,
} from "#tracker/operations/boards.ts";
import { requireText } from "#tracker/operations/failure.ts";
import { create, get, includesClosed, patch, post, remove } from "./route.ts";
import { boardShape, rowShaper } from "./shapes.ts";

const FIELDS = { name: z.string(), query: z.string() };

export const boardRoutes = [
  get("/v1/boards", (view) => ({ boards: listBoards(view).map(boardShape) })),
  get("/v1/boards/:id", (view, { id, query }) => {
    const board = getBoard(view, id);
    const cards = boardCards(view, board, { hideClosed: !includesClosed(query) });
    const rowShape = rowShaper(
      view,
      cards.map((card) => card.issue),
    );
    return { board: boardShape(board), issues: cards.map((card) => ({ ...card, issue: rowShape(card.issue) })) };
  }),
  create("/v1/boards", (change, { body }) => ({ board: boardShape(createBoard(change, body(FIELDS))) })),
  patch("/v1/boards/:id", (change, { id, body }) => ({ board: boardShape(updateBoard(change, id, body(FIELDS))) })),
  remove("/v1/boards/:id", (change, { id }) => {
    deleteBoard(change, id);
    return { deleted: true };
  }),
  post("/v1/boards/:id/issues", (change, { id, body }) => {
    const { issue_id, position = 0 } = body({ issue_id: z.string(), position: z.int() });
    pinIssue(change, id, requireText("issue_id", issue_id), position);
    return { positioned: true };
  }),
  remove("/v1/boards/:id/issues/:part", (change, { id, part }) => {
    unpinIssue(change, id, part);
    return { removed: true };
  }),
];
