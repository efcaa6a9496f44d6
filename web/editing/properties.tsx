import clsx from "clsx";
import { CalendarClock, Diamond, Feather, Flag, Layers, Moon, Timer } from "lucide-react";
import type { ReactNode } from "react";
import { formatDay } from "#shared/days.ts";
import type { Edit } from "#shared/edits.ts";
import { isOverdue } from "#web/issue/due-dates.ts";
import { inWords, TypeIcon } from "#web/issue/icons.tsx";
import { useRow } from "#web/live/hooks.ts";
import { Picker } from "#web/ui/picker.tsx";
import { dayOf, useClock } from "#web/ui/time.tsx";
import { plural } from "#web/ui/words.tsx";
import { CHOOSERS, type ChooserId, type Subject } from "./choosers.tsx";

interface PropertiesProps {
  subject: Subject & { status: string };
  onEdit: (edit: Edit) => void;
}

/** An issue's short fields, each a button that opens its list. Those without a value are fainter. */
export function Properties({ subject, onEdit }: PropertiesProps) {
  const { project, priority, type, points, parent_id, sprint, minor, due_date, defer_until } = subject;
  const parent = useRow({ project, id: parent_id ?? "" })?.title ?? parent_id;
  const overdue = isOverdue(subject, useClock(dayOf));
  const due = due_date && `${overdue ? "Overdue since" : "Due"} ${formatDay(due_date)}`;
  const properties: Array<[ChooserId, string, ReactNode, string | null | false]> = [
    ["priority", "Priority", <Flag key="icon" />, priority],
    ["type", "Type", <TypeIcon key="icon" type={type} />, inWords(type)],
    ["parent", "Parent", <Layers key="icon" />, parent],
    ["points", "Points", <Diamond key="icon" />, points > 0 && plural(points, "point")],
    ["sprint", "Sprint", <Timer key="icon" />, sprint],
    ["due", "Due", <CalendarClock key="icon" />, due],
    ["defer", "Defer", <Moon key="icon" />, defer_until && `Deferred until ${formatDay(defer_until)}`],
    ["minor", "Minor", <Feather key="icon" />, minor && "Minor"],
  ];

  return properties.map(([id, name, icon, value]) => (
    <Picker
      key={id}
      label={name}
      aria-label={`${name}: ${value || "none"}`}
      className={clsx("h-6! border px-2! font-normal text-xs [&>svg]:text-muted", !value && "border-dashed")}
      options={() => CHOOSERS[id]([subject]).options}
      typed={(search) => CHOOSERS[id]([subject]).typed?.(search) ?? []}
      empty={id === "due" || id === "defer" ? CHOOSERS[id]([subject]).empty : undefined}
      onPick={(picked) => onEdit(CHOOSERS[id]([subject]).editOf(picked))}
    >
      {icon}
      <span className={clsx("max-w-44 truncate", value && (id === "due" && overdue ? "text-danger" : "text-ink"))}>
        {value || name}
      </span>
    </Picker>
  ));
}
