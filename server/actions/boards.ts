import type { Project } from "#server/projects/project.ts";
import type { TdClient } from "#server/td/client.ts";
import type { BoardEdit, BoardFields } from "#shared/boards.ts";
import { Failure } from "#shared/node/failure.ts";
import type { Board } from "#shared/td.ts";
import { added, inTurn, sendOnce } from "./write.ts";

async function publishBoards(project: Project): Promise<Board[]> {
  const boards = await project.td.boards();
  project.collection("boards").replace(boards);
  return boards;
}

interface BoardWrite<Result> {
  /** May throw a `Failure` instead of sending. */
  send(td: TdClient, before: Board[]): Promise<Result>;
  /** The result, if the boards show the write. Asked only when its outcome is unknown. */
  recover(after: Board[], before: Board[]): Result | undefined;
}

function writeBoards<Result>(project: Project, { send, recover }: BoardWrite<Result>): Promise<Result> {
  return inTurn(project, async () => {
    const before = await publishBoards(project);
    const result = await sendOnce(
      project,
      (td) => send(td, before),
      async () => recover(await project.td.boards(), before),
    );
    // The write is saved; if td went away straight after it, the next connection reads the boards anyway.
    await publishBoards(project).catch(() => {});
    return result;
  });
}

export function createBoard(project: Project, fields: BoardFields): Promise<Board> {
  return writeBoards(project, {
    async send(td) {
      await td.checkQuery(fields.query);
      return td.createBoard(fields);
    },
    recover: (after, before) => added(after, before).find(({ name }) => name === fields.name),
  });
}

export function editBoard(project: Project, id: string, { set, was }: BoardEdit): Promise<Board> {
  const fields = (["name", "query"] as const).filter((field) => set[field] !== undefined);
  return writeBoards(project, {
    async send(td, before) {
      const board = before.find((other) => other.id === id);
      if (!board) throw new Failure("not_found", "This board has been deleted.");
      const taken = fields.find((field) => board[field] !== was[field] && board[field] !== set[field]);
      if (taken) throw new Failure("changed", `Nothing was saved: the ${taken} was changed to “${board[taken]}”.`);
      await td.checkQuery(set.query);
      return td.updateBoard(id, set);
    },
    recover: (after) => after.find((board) => board.id === id && fields.every((field) => board[field] === set[field])),
  });
}

export async function deleteBoard(project: Project, id: string): Promise<void> {
  await writeBoards(project, {
    send: (td) => td.deleteBoard(id).then(() => true),
    recover: (after) => after.every((board) => board.id !== id) || undefined,
  });
}
