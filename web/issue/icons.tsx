import clsx from "clsx";
import {
  Bug,
  Circle,
  CircleCheck,
  CircleDashed,
  CircleSlash,
  createLucideIcon,
  Eye,
  Layers,
  type LucideIcon,
  Sparkles,
  SquareCheck,
  Wrench,
} from "lucide-react";
import { useLive } from "#web/live/store.ts";

const HalfCircle = createLucideIcon("half-circle", [
  ["circle", { cx: "12", cy: "12", r: "10", key: "ring" }],
  ["path", { d: "M12 7a5 5 0 0 1 0 10z", fill: "currentColor", key: "half" }],
]);

const STATUS_LOOKS = new Map<string, { name: string; icon: LucideIcon; colour: string }>([
  ["open", { name: "Open", icon: Circle, colour: "text-muted" }],
  ["in_progress", { name: "In progress", icon: HalfCircle, colour: "text-warning" }],
  ["blocked", { name: "Blocked", icon: CircleSlash, colour: "text-danger" }],
  ["in_review", { name: "In review", icon: Eye, colour: "text-review" }],
  ["closed", { name: "Closed", icon: CircleCheck, colour: "text-success" }],
]);

/** One of td's words, known to us or not, as people write it. */
export const inWords = (word: string) => word.charAt(0).toUpperCase() + word.slice(1).replaceAll("_", " ");

/** The one name, icon and colour class of a status. */
export function statusLook(status: string) {
  return STATUS_LOOKS.get(status) ?? { name: inWords(status) || "No status", icon: CircleDashed, colour: "text-muted" };
}

/** `named` is for where no text beside the icon says the status. */
export function StatusIcon({ status, named }: { status: string; named?: boolean }) {
  const { name, icon: Icon, colour } = statusLook(status);
  return named ? <NamedIcon icon={Icon} name={name} className={colour} /> : <Icon className={colour} />;
}

function NamedIcon({ icon: Icon, name, className }: { icon: LucideIcon; name: string; className: string }) {
  return (
    <span role="img" aria-label={name} title={name} className={clsx("shrink-0", className)}>
      <Icon />
    </span>
  );
}

const TYPE_ICONS = new Map([
  ["bug", Bug],
  ["feature", Sparkles],
  ["epic", Layers],
  ["chore", Wrench],
]);

export function TypeIcon({ type, named }: { type: string; named?: boolean }) {
  const Icon = TYPE_ICONS.get(type) ?? SquareCheck;
  return named ? (
    <NamedIcon icon={Icon} name={inWords(type)} className="text-muted" />
  ) : (
    <Icon className="text-muted" />
  );
}

export function Priority({ priority }: { priority: string }) {
  const urgency =
    priority === "P0" ? "bg-danger-soft text-danger" : priority === "P1" && "bg-warning-soft text-warning";
  return (
    <span
      className={clsx("shrink-0 rounded px-1 font-medium text-xs tabular-nums leading-4.5", urgency || "text-muted")}
    >
      {priority}
    </span>
  );
}

const GOLDEN_ANGLE = 137.5;

export function ProjectDot({ project }: { project: string }) {
  const index = useLive((state) => state.projects.findIndex(({ id }) => id === project));
  const background = `oklch(0.68 0.14 ${250 + index * GOLDEN_ANGLE})`;
  return <span className="size-2 shrink-0 rounded-xs" style={{ background }} />;
}
