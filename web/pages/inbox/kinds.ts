import { CircleHelp, CircleSlash, Eye, type IconComponent, OctagonAlert, VolumeOff } from "#web/ui/icons.tsx";
import type { Entry } from "./entries.ts";

export const KINDS: Record<Entry["kind"], { name: string; group: string; icon: IconComponent; colour: string }> = {
  review: { name: "In review", group: "To review", icon: Eye, colour: "text-review" },
  blocked: { name: "Blocked", group: "Blocked", icon: CircleSlash, colour: "text-danger" },
  blocker: { name: "Blocker", group: "Blocked", icon: OctagonAlert, colour: "text-danger" },
  question: { name: "Question", group: "Questions", icon: CircleHelp, colour: "text-warning" },
  silent: { name: "Silent", group: "Gone silent", icon: VolumeOff, colour: "text-muted" },
};
