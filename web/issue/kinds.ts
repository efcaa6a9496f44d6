import {
  BadgeCheck,
  Dot,
  FlaskConical,
  Lightbulb,
  type LucideIcon,
  MessageSquare,
  OctagonAlert,
  Signpost,
  Target,
  Undo2,
} from "lucide-react";

const KIND_LOOKS = new Map<string, { icon: LucideIcon; colour: string }>([
  ["decision", { icon: Signpost, colour: "text-accent" }],
  ["blocker", { icon: OctagonAlert, colour: "text-danger" }],
  ["hypothesis", { icon: Lightbulb, colour: "text-warning" }],
  ["tried", { icon: FlaskConical, colour: "text-review" }],
  ["result", { icon: Target, colour: "text-success" }],
  ["comment", { icon: MessageSquare, colour: "text-muted" }],
  ["rejection", { icon: Undo2, colour: "text-danger" }],
  ["approved", { icon: BadgeCheck, colour: "text-success" }],
  ["changes_requested", { icon: Undo2, colour: "text-warning" }],
]);

/** The one icon and colour class of a log type or other kind of entry. */
export const kindLook = (kind: string) => KIND_LOOKS.get(kind) ?? { icon: Dot, colour: "text-muted" };
