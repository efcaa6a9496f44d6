import { CircleHelp, CircleSlash, Eye, type LucideIcon, OctagonAlert, VolumeOff } from "lucide-react";
import type { Entry } from "./entries.ts";

export const KINDS: Record<Entry["kind"], { name: string; group: string; icon: LucideIcon; colour: string }> = {
  review: { name: "In review", group: "To review", icon: Eye, colour: "text-review" },
  blocked: { name: "Blocked", group: "Blocked", icon: CircleSlash, colour: "text-danger" },
  blocker: { name: "Blocker", group: "Blocked", icon: OctagonAlert, colour: "text-danger" },
  question: { name: "Question", group: "Questions", icon: CircleHelp, colour: "text-warning" },
  silent: { name: "Silent", group: "Gone silent", icon: VolumeOff, colour: "text-muted" },
};
