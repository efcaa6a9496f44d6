import { isPastScanLimit } from "#server/features/issues/query.ts";
import type { Handlers } from "#server/http/route.ts";
import { createBoard, deleteBoard, editBoard } from "./boards.ts";
import { pinCard, readOrder, unpinCard } from "./pins.ts";

export const boardRoutes = {
  "POST /projects/:project/boards": ({ project, body }) => createBoard(project, body),
  "GET /projects/:project/boards/:board": async ({ project, params: { board } }) => ({
    ...(await readOrder(project, board)),
    incomplete: Boolean(project.collections.boards.get(board)?.query) && isPastScanLimit(project),
  }),
  "PATCH /projects/:project/boards/:board": ({ project, params, body }) => editBoard(project, params.board, body),
  "DELETE /projects/:project/boards/:board": ({ project, params }) => deleteBoard(project, params.board),
  "PUT /projects/:project/boards/:board/pins/:id": ({ project, params, body }) =>
    pinCard(project, params.board, { id: params.id, after: body.after }),
  "DELETE /projects/:project/boards/:board/pins/:id": ({ project, params }) =>
    unpinCard(project, params.board, params.id),
} satisfies Partial<Handlers>;
