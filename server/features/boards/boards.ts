import type { Project } from "#server/projects/project.ts";
import type { TdClient } from "#server/td/client.ts";
import { inTurn, sendOnce, type Write } from "#server/writes/write.ts";
import type { Empty } from "#shared/api.ts";
import type { BoardFields } from "#shared/boards.ts";
import type { BoardEdit } from "#shared/inputs.ts";
import { Failure } from "#shared/node/failure.ts";
import type { Board } from "#shared/td.ts";

async function publishBoards(project: Project): Promise<Board[]> {
  const boards = await project.td.boards();
  project.collections.boards.replace(boards);
  return boards;
}

interface BoardWrite<Result> {
  /** May throw a `Failure` instead of sending. */
  send(td: TdClient, before: Board[]): Promise<Result>;
  /** The result, if the boards show the write. Asked only when its outcome is unknown. */
  landed(after: Board[], isNew: (board: Board) => boolean): Result | undefined;
}

function writeBoards<Result>(project: Project, { send, landed }: BoardWrite<Result>): Write<Result> {
  async function sendNow() {
    const before = await publishBoards(project);
    const result = await sendOnce(
      project,
      (td) => send(td, before),
      async () => landed(await project.td.boards(), (board) => before.every(({ id }) => id !== board.id)),
    );
    // The write is saved; if td went away straight after it, the next connection reads the boards anyway.
    await publishBoards(project).catch(() => {});
    return result;
  }
  return {
    send: () => inTurn(project, sendNow),
    find: async (since) => landed(await publishBoards(project), ({ created_at }) => Date.parse(created_at) >= since),
  };
}

export function createBoard(project: Project, fields: BoardFields) {
  return writeBoards(project, {
    async send(td) {
      await td.checkQuery(fields.query);
      return td.createBoard(fields);
    },
    landed: (after, isNew) => after.find((board) => board.name === fields.name && isNew(board)),
  });
}

export function editBoard(project: Project, id: string, { set, was }: BoardEdit) {
  const fields = (["name", "query"] as const).filter((field) => set[field] !== undefined);
  return writeBoards(project, {
    async send(td, before) {
      const board = before.find((other) => other.id === id);
      if (!board) throw new Failure("not_found", "This board has been deleted.");
      const taken = fields.find((field) => board[field] !== was[field] && board[field] !== set[field]);
      if (taken) throw new Failure("changed", `The ${taken} was changed to “${board[taken]}”.`);
      await td.checkQuery(set.query);
      return td.updateBoard(id, set);
    },
    landed: (after) => after.find((board) => board.id === id && fields.every((field) => board[field] === set[field])),
  });
}

export function deleteBoard(project: Project, id: string) {
  return writeBoards<Empty>(project, {
    send: (td) => td.deleteBoard(id).then(() => ({})),
    landed: (after) => (after.some((board) => board.id === id) ? undefined : {}),
  });
}
