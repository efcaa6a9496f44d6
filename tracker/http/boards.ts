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
import { includesClosed, type Route, required } from "./route.ts";
import { boardShape, rowShaper } from "./shapes.ts";

const FIELDS = { name: z.string(), query: z.string() };

export const boardRoutes: Route[] = [
  { method: "GET", path: "/v1/boards", handle: (view) => ({ boards: listBoards(view).map(boardShape) }) },
  {
    method: "GET",
    path: "/v1/boards/:id",
    handle(view, { id, query }) {
      const board = getBoard(view, id);
      const cards = boardCards(view, board, { hideClosed: !includesClosed(query) });
      const rowShape = rowShaper(
        view,
        cards.map((card) => card.issue),
      );
      return { board: boardShape(board), issues: cards.map((card) => ({ ...card, issue: rowShape(card.issue) })) };
    },
  },
  {
    method: "POST",
    path: "/v1/boards",
    status: 201,
    handle: (change, { body }) => ({ board: boardShape(createBoard(change, body(FIELDS))) }),
  },
  {
    method: "PATCH",
    path: "/v1/boards/:id",
    handle: (change, { id, body }) => ({ board: boardShape(updateBoard(change, id, body(FIELDS))) }),
  },
  {
    method: "DELETE",
    path: "/v1/boards/:id",
    handle(change, { id }) {
      deleteBoard(change, id);
      return { deleted: true };
    },
  },
  {
    method: "POST",
    path: "/v1/boards/:id/issues",
    handle(change, { id, body }) {
      const { issue_id, position = 0 } = body({ issue_id: z.string(), position: z.int() });
      pinIssue(change, id, required("issue_id", issue_id), position);
      return { positioned: true };
    },
  },
  {
    method: "DELETE",
    path: "/v1/boards/:id/issues/:part",
    handle(change, { id, part }) {
      unpinIssue(change, id, part);
      return { removed: true };
    },
  },
];
