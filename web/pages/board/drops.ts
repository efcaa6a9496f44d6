import type { Detail } from "#shared/api.ts";
import type { Edit } from "#shared/edits.ts";
import { firstStepOf, type Move, moveBetween } from "#shared/moves.ts";
import { editIssue } from "#web/editing/edit.ts";
import { moveIssue, noRoute } from "#web/editing/move/move.tsx";
import { transitionName } from "#web/editing/move/transition.ts";
import { statusLook } from "#web/issue/icons.tsx";
import { refOf } from "#web/live/issue-ref.ts";
import type { IssueRow } from "#web/live/store.ts";
import { editAndMove } from "./edit-and-move.ts";
import { type Grid, type Lane, type LaneFacet, rowsAt, type Spot, sameCell } from "./lanes.ts";
import type { Pins } from "./use-saved-board.ts";

/** A card in the air. */
export interface Drag {
  row: IssueRow;
  from: Spot;
  /** Where it would fall, if anywhere. */
  over: Spot | undefined;
  byKeyboard: boolean;
  /** The issue as it was when the card was picked up, and the same once it has arrived. */
  seen: Promise<Detail>;
  detail?: Detail;
}

/** What a drop would do, or why it cannot be made. */
export interface Offer {
  allowed: boolean;
  text: string;
  /** The same in fewer words, for a column's heading. */
  brief?: string;
}

const MOVE_HINTS: Partial<Record<Move, string>> = {
  start: "Start: claims it for you",
  release: "Release: does not stop the agent",
  reject: "Reject, with a reason",
};

const refuse = (text: string, brief?: string): Offer => ({ allowed: false, text, brief });

/** Until td has said what it offers, every move that has a route is taken to be allowed. */
export function columnOffer({ row, detail }: Pick<Drag, "row" | "detail">, status: string): Offer | undefined {
  if (!status || status === row.status) return undefined;
  const move = moveBetween(row.status, status);
  if (!move) return refuse(noRoute(row.status, status), `td has no route from ${statusLook(row.status).name}`);
  if (detail && detail.issue.status !== row.status) {
    return refuse(`It has just moved to ${statusLook(detail.issue.status).name}.`);
  }
  if (detail?.issue.available_transitions?.includes(firstStepOf(move)) === false) {
    const text = `td does not offer ${transitionName(move)} for this issue.`;
    return move === "approve"
      ? refuse(`${text} Its review policy bars this browser.`, "Barred by td's review policy")
      : refuse(text);
  }
  return { allowed: true, text: MOVE_HINTS[move] ?? transitionName(move) };
}

/** The edit that takes a row from one lane to another, or why there is none. */
function laneEdit(facet: LaneFacet, row: IssueRow, from: string, to: string): Edit | string {
  switch (facet) {
    case "project":
      return "td cannot move an issue to another project.";
    case "agent":
      return "Agents take issues themselves; td cannot assign one.";
    case "label":
      return { addLabels: to ? [to] : [], removeLabels: from ? [from] : [] };
    case "epic":
      if (to === row.key) return "An epic cannot be its own parent.";
      if (to && refOf(to).project !== row.project) return "That epic is in another project.";
      return { set: { parent_id: to ? refOf(to).id : null } };
    default:
      return { set: { [facet]: to } };
  }
}

function laneText(facet: LaneFacet, from: Lane, to: Lane): string {
  if (to.value) return facet === "label" && !from.value ? `Add label ${to.name}` : `Set ${facet} to ${to.name}`;
  return `Remove ${facet} ${from.name}`;
}

export interface Drop extends Offer {
  /** Resolves with false if the user backs out. */
  run?: () => Promise<boolean>;
}

function reorder(grid: Grid, { row, from }: Drag, to: Spot, pins: Pins | undefined): Drop | undefined {
  if (!pins || to.index === from.index || to.index === from.index + 1) return undefined;
  const rows = rowsAt(grid, to);
  const [above, below] = [rows[to.index - 1], rows[to.index]];
  const text = above ? `Place after ${above.id}` : "Place first";
  return { allowed: true, text, run: () => pins.place(row.id, above?.id, below?.id).then(() => true) };
}

/** What dropping the card where it is now would do. Nothing at all is undefined. */
export function planDrop(grid: Grid, drag: Drag, pins: Pins | undefined): Drop | undefined {
  const { row, from, over, seen } = drag;
  if (!over) return undefined;
  if (sameCell(from, over)) return reorder(grid, drag, over, pins);
  const status = grid.columns[over.column]?.status ?? "";
  const move = columnOffer(drag, status);
  if (move && !move.allowed) return move;
  const changeStatus = () => moveIssue(row, status, { work: seen });

  const [source, target] = [grid.lanes[from.lane], grid.lanes[over.lane]];
  if (!grid.facet || !source || !target || source === target) return move && { ...move, run: changeStatus };
  const edit = laneEdit(grid.facet, row, source.value, target.value);
  if (typeof edit === "string") {
    return move ? { allowed: true, text: `${move.text}. It stays in ${source.name}`, run: changeStatus } : refuse(edit);
  }
  const text = [move?.text, laneText(grid.facet, source, target)].filter(Boolean).join(". ");
  const change = { field: grid.facet, edit, status, work: seen };
  return { allowed: true, text, run: () => (move ? editAndMove(row, change) : editIssue(row, edit)) };
}

/** A cell's name, as it is read out. */
export function cellName({ columns, lanes }: Grid, { lane, column }: Omit<Spot, "index">): string {
  const status = columns[column]?.status;
  return [status ? statusLook(status).name : "Backlog", lanes[lane]?.name].filter(Boolean).join(", ");
}
