import { z } from "zod";
import { createBoard, deleteBoard, editBoard } from "#server/features/boards/boards.ts";
import { pinCard, readOrder, unpinCard } from "#server/features/boards/pins.ts";
import type { Call } from "#server/http/call.ts";
import type { BoardContents } from "#shared/boards.ts";
import { isPastScanLimit } from "./search.ts";

const fieldsSchema = z.object({ name: z.string().trim().min(1).max(200), query: z.string().trim().max(4000) });
const editSchema = z.object({ set: fieldsSchema.partial(), was: z.object({ name: z.string(), query: z.string() }) });
const placeSchema = z.object({ after: z.string().min(1).nullable() });

export async function show(call: Call): Promise<BoardContents> {
  const { project } = call;
  const board = call.id("board");
  const incomplete = Boolean(project.collection("boards").get(board)?.query) && isPastScanLimit(project);
  return { ...(await readOrder(project, board)), incomplete };
}

export function create(call: Call) {
  return createBoard(call.project, call.body(fieldsSchema));
}

export function edit(call: Call) {
  return editBoard(call.project, call.id("board"), call.body(editSchema));
}

export function remove(call: Call) {
  return deleteBoard(call.project, call.id("board"));
}

export function pin(call: Call) {
  return pinCard(call.project, call.id("board"), { id: call.id(), ...call.body(placeSchema) });
}

export function unpin(call: Call) {
  return unpinCard(call.project, call.id("board"), call.id());
}
