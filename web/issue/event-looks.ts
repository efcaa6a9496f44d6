import {
  ArrowRightLeft,
  BadgeCheck,
  Dot,
  FlaskConical,
  Lightbulb,
  type LucideIcon,
  MessageSquare,
  MessageSquareReply,
  OctagonAlert,
  Pencil,
  Plus,
  RotateCcw,
  Signpost,
  Target,
  Trash2,
  Undo2,
} from "lucide-react";
import type { EventKind } from "#shared/events.ts";
import { statusLook } from "./icons.tsx";

/** What the feed can be narrowed to. */
export const EVENT_GROUPS = {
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
export type EventGroup = keyof typeof EVENT_GROUPS;

interface Drawing {
  icon: LucideIcon;
  colour: string;
}

const drawn = (icon: LucideIcon, colour = "text-muted"): Drawing => ({ icon, colour });

/** `name` heads the event in a timeline; `verb` stands between its author and its issue in the feed. */
const look = (name: string, verb: string, group: EventGroup, { icon, colour }: Drawing) => ({
  name,
  verb,
  group,
  icon,
  colour,
});

export const EVENT_LOOKS: Record<EventKind, ReturnType<typeof look>> = {
  start: look("Started", "started", "start", statusLook("in_progress")),
  unstart: look("Given back", "gave back", "status", statusLook("open")),
  release: look("Released", "released", "status", statusLook("open")),
  review: look("Submitted for review", "submitted", "status", statusLook("in_review")),
  approve: look("Approved", "approved", "status", statusLook("closed")),
  reject: look("Rejected", "rejected", "status", drawn(Undo2, "text-danger")),
  block: look("Blocked", "blocked", "blocker", statusLook("blocked")),
  unblock: look("Unblocked", "unblocked", "status", statusLook("open")),
  close: look("Closed", "closed", "status", statusLook("closed")),
  reopen: look("Reopened", "reopened", "status", statusLook("open")),
  approval_recorded: look("Approval recorded", "recorded an approval of", "status", drawn(BadgeCheck, "text-success")),
  changes_requested: look("Changes requested", "requested changes to", "status", drawn(Undo2, "text-warning")),
  progress: look("Progress", "logged on", "progress", drawn(Dot)),
  decision: look("Decision", "made a decision on", "decision", drawn(Signpost, "text-accent")),
  blocker: look("Blocker", "hit a blocker on", "blocker", drawn(OctagonAlert, "text-danger")),
  hypothesis: look("Hypothesis", "has a hypothesis on", "attempt", drawn(Lightbulb, "text-warning")),
  tried: look("Tried", "tried an approach on", "attempt", drawn(FlaskConical, "text-review")),
  result: look("Result", "got a result on", "attempt", drawn(Target, "text-success")),
  handoff: look("Handed off", "handed off", "handoff", drawn(ArrowRightLeft, "text-accent")),
  comment: look("Comment", "commented on", "comment", drawn(MessageSquare)),
  answer: look("Answer", "answered on", "comment", drawn(MessageSquareReply, "text-accent")),
  create: look("Created", "created", "edit", drawn(Plus)),
  edit: look("Edited", "edited", "edit", drawn(Pencil)),
  delete: look("Deleted", "deleted", "edit", drawn(Trash2)),
  restore: look("Restored", "restored", "edit", drawn(RotateCcw)),
};
