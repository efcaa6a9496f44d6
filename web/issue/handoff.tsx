import { Check, CircleHelp, ListTodo, Signpost } from "lucide-react";
import { type HandoffKind, handoffKind } from "#shared/story.ts";
import type { Handoff } from "#shared/td.ts";
import { Markdown } from "#web/markdown/markdown.tsx";
import { Ago } from "#web/ui/time.tsx";
import { SessionName } from "./badges.tsx";

export const HANDOFF_PARTS = [
  { part: "done", name: "Done", icon: Check, colour: "text-success" },
  { part: "remaining", name: "Remaining", icon: ListTodo, colour: "text-muted" },
  { part: "decisions", name: "Decisions", icon: Signpost, colour: "text-accent" },
  { part: "uncertain", name: "Uncertain", icon: CircleHelp, colour: "text-warning" },
] as const;

export const CAVEATS: Record<HandoffKind, string | undefined> = {
  missing: "The agent left no handoff.",
  empty: "This handoff is empty.",
  placeholder: "The agent left no handoff; this is td's placeholder.",
  assembled: "The agent left no handoff; td put this together from the log.",
  written: undefined,
};

export function HandoffByline({ project, handoff }: { project: string; handoff: Handoff }) {
  return (
    <span>
      <SessionName project={project} session={handoff.session_id} /> · <Ago time={handoff.timestamp} />
    </span>
  );
}

export function HandoffView({ project, handoff }: { project: string; handoff: Handoff }) {
  const caveat = CAVEATS[handoffKind(handoff)];
  return (
    <div className="divide-y rounded-lg border">
      {caveat && <p className="px-3 py-2 text-muted">{caveat}</p>}
      {HANDOFF_PARTS.filter(({ part }) => handoff[part].length > 0).map(({ part, name, icon: Icon, colour }) => (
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
