import { ArrowRightLeft, type LucideIcon, Pencil, Plus, RotateCcw, Trash2 } from "lucide-react";
import type { Happening, Move } from "#shared/activity.ts";
import { TRANSITION_TARGETS } from "#shared/vocabulary.ts";
import { statusLook } from "#web/issue/icons.tsx";
import { kindLook } from "#web/issue/kinds.ts";

/** What the feed can be narrowed to. */
export const KINDS = {
  start: "Starts",
  progress: "Progress",
  decision: "Decisions",
  blocker: "Blockers",
  attempt: "Approaches and results",
  handoff: "Handoffs",
  comment: "Comments",
  status: "Status changes",
  edit: "Field changes",
};
type Kind = keyof typeof KINDS;

interface Look {
  /** Stands between the agent and the issue. */
  verb: string;
  group: Kind;
  icon: LucideIcon;
  colour: string;
}

const LOGS = new Map<string, [string, Kind]>([
  ["progress", ["logged on", "progress"]],
  ["decision", ["made a decision on", "decision"]],
  ["blocker", ["hit a blocker on", "blocker"]],
  ["hypothesis", ["has a hypothesis on", "attempt"]],
  ["tried", ["tried an approach on", "attempt"]],
  ["result", ["got a result on", "attempt"]],
]);

const MOVES: Record<Move, string> = {
  start: "started",
  unstart: "gave back",
  review: "submitted",
  approve: "approved",
  reject: "rejected",
  block: "blocked",
  unblock: "unblocked",
  close: "closed",
  reopen: "reopened",
};

const OTHERS = {
  handoff: { verb: "handed off", group: "handoff", icon: ArrowRightLeft, colour: "text-accent" },
  comment: { verb: "commented on", group: "comment", ...kindLook("comment") },
  create: { verb: "created", group: "edit", icon: Plus, colour: "text-muted" },
  update: { verb: "edited", group: "edit", icon: Pencil, colour: "text-muted" },
  delete: { verb: "deleted", group: "edit", icon: Trash2, colour: "text-muted" },
  restore: { verb: "restored", group: "edit", icon: RotateCcw, colour: "text-muted" },
} satisfies Record<string, Look>;

export function lookOf({ source, kind }: Happening): Look {
  if (source === "log") {
    const [verb, group] = LOGS.get(kind) ?? [`logged “${kind}” on`, "progress"];
    return { verb, group, ...kindLook(LOGS.has(kind) ? kind : "progress") };
  }
  if (source !== "move") return OTHERS[kind];
  const look =
    kind === "reject" ? kindLook("rejection") : statusLook(kind === "unstart" ? "open" : TRANSITION_TARGETS[kind]);
  return { ...look, verb: MOVES[kind], group: kind === "start" ? "start" : kind === "block" ? "blocker" : "status" };
}
