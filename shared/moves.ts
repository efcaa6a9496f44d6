import type { Status, Transition } from "./vocabulary.ts";

/** td has no route from In progress back to Open. A release gets there by block, then unblock. */
export type Move = Transition | "release";

const MOVES: Record<string, Partial<Record<string, Move>>> = {
  open: { in_progress: "start", blocked: "block", in_review: "review", closed: "close" },
  in_progress: { open: "release", blocked: "block", in_review: "review", closed: "close" },
  blocked: { open: "unblock", closed: "close" },
  in_review: { open: "reject", closed: "approve" },
  closed: { open: "reopen" },
} satisfies Record<Status, Partial<Record<Status, Move>>>;

/** What takes an issue from one status to another, if anything does. Whether it may is for the tracker to say. */
export const moveBetween = (from: string, to: string): Move | undefined => MOVES[from]?.[to];

/** The transition that the tracker must offer for a move to be possible. */
export const firstStepOf = (move: Move): Transition => (move === "release" ? "block" : move);
