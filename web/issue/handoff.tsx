import { Check, CircleHelp, ListTodo, Signpost } from "lucide-react";
import type { HandoffEvent, HandoffForm } from "#shared/events.ts";
import { Markdown } from "#web/markdown/markdown.tsx";
import { Ago } from "#web/ui/time.tsx";
import { SessionName } from "./badges.tsx";

export const PART_LOOKS = [
  { part: "done", name: "Done", icon: Check, colour: "text-success" },
  { part: "remaining", name: "Remaining", icon: ListTodo, colour: "text-muted" },
  { part: "decisions", name: "Decisions", icon: Signpost, colour: "text-accent" },
  { part: "uncertain", name: "Uncertain", icon: CircleHelp, colour: "text-warning" },
] as const;

export const CAVEATS: Record<HandoffForm | "missing", string | undefined> = {
  missing: "The agent left no handoff.",
  empty: "This handoff is empty.",
  placeholder: "The agent left no handoff; this is td's placeholder.",
  assembled: "The agent left no handoff; td put this together from the log.",
  written: undefined,
};

export function HandoffByline({ project, handoff }: { project: string; handoff: HandoffEvent }) {
  return (
    <span>
      <SessionName project={project} session={handoff.session} /> · <Ago time={handoff.time} />
    </span>
  );
}

export function HandoffView({ project, handoff }: { project: string; handoff: HandoffEvent }) {
  const caveat = CAVEATS[handoff.form];
  return (
    <div className="divide-y rounded-lg border">
      {caveat && <p className="px-3 py-2 text-muted">{caveat}</p>}
      {PART_LOOKS.filter(({ part }) => handoff[part].length > 0).map(({ part, name, icon: Icon, colour }) => (
        <div key={part} className="px-3 py-2">
          <h4 className={`mb-1 flex items-center gap-1.5 font-medium text-xs ${colour}`}>
            <Icon /> {name}
          </h4>
          <ul className="list-disc space-y-0.5 pl-5 marker:text-muted">
            {handoff[part].map((item, index) => (
              <li key={index}>
                <Markdown text={item} project={project} />
              </li>
            ))}
          </ul>
        </div>
      ))}
    </div>
  );
}
