import {
  boardCards,
  createBoard,
  deleteBoard,
  getBoard,
  listBoards,
  pinIssue,
  type StoredBoard,
  unpinIssue,
  updateBoard,
} from "#tracker/operations/boards.ts";
import { Refusal } from "#tracker/operations/failure.ts";
import { withoutEmpties } from "#tracker/operations/records.ts";
import { command } from "./command.ts";
import { row } from "./format.ts";
import { list, word } from "./options.ts";

const query = word("-q --query", "the TDQ query that picks its issues");
const named = ({ name, id }: StoredBoard) => `${name} (${id})`;

export const boardCommand = command({
  usage: "board",
  summary: "saved queries with an order of their own",
  subcommands: [
    command({
      usage: "list",
      summary: "list the boards",
      run({ read, say }) {
        const boards = read(listBoards);
        say(
          boards.map((board) => `${named(board)}  ${board.query}`.trim()),
          boards,
        );
      },
    }),
    command({
      usage: "create <name>",
      summary: "create a board",
      options: { query },
      run: ({ write, say }, [name], options) =>
        say(`Created board ${named(write((change) => createBoard(change, { name, ...options })))}`),
    }),
    command({
      usage: "edit <board>",
      summary: "change a board",
      options: { name: word("-n --name", "its name"), query, view_mode: word("--view-mode", "swimlanes or backlog") },
      run: ({ write, say }, [board = ""], options) =>
        say(`Updated board ${named(write((change) => updateBoard(change, board, options)))}`),
    }),
    command({
      usage: "delete <board>",
      summary: "delete a board",
      run: ({ write, say }, [board = ""]) =>
        say(`Deleted board ${named(write((change) => deleteBoard(change, board)))}`),
    }),
    command({
      usage: "show <board>",
      summary: "list a board's issues, pinned ones first",
      options: { statuses: list("-s --status", "these statuses; by default all but closed") },
      run({ read, say }, [name = ""], { statuses }) {
        const { board, cards } = read((view) => {
          const board = getBoard(view, name);
          return { board, cards: boardCards(view, board, { statuses, hideClosed: !statuses }) };
        });
        const lines = cards.map((card) => row(card.issue) + (card.has_position ? "  (pinned)" : ""));
        say(
          [`Board: ${named(board)}`, lines],
          cards.map((card) => ({ ...card, issue: withoutEmpties(card.issue) })),
        );
      },
    }),
    command({
      usage: "move <board> <id> <position>",
      summary: "pin an issue at a position among the pinned ones, counting from 1",
      run({ write, say }, [board = "", id = "", position = ""]) {
        if (!/^[1-9]\d*$/.test(position))
          throw new Refusal("invalid", `invalid position: ${position}`, `board move "${board}" ${id} 1`);
        write((change) => pinIssue(change, board, id, Number(position)));
        say(`Set ${id} to position ${position} on ${board}`);
      },
    }),
    command({
      usage: "unposition <board> <id>",
      summary: "unpin an issue",
      run({ write, say }, [board = "", id = ""]) {
        write((change) => unpinIssue(change, board, id));
        say(`Removed the position of ${id} on ${board}`);
      },
    }),
  ],
});
