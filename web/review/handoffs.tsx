import { Check, CircleHelp, Minus, X } from "lucide-react";
import { useState } from "react";
import type { Detail } from "#shared/api.ts";
import { type HandoffEvent, isHandoff, itemsIn } from "#shared/events.ts";
import { attemptsIn, decisionsIn, lastRejection } from "#shared/history.ts";
import { HandoffByline, HandoffView } from "#web/issue/handoff.tsx";
import { Section } from "#web/ui/layout.tsx";
import { plural } from "#web/ui/words.tsx";
import { handoffLines, LineChanges } from "./changes.tsx";

/** Whether a fresh agent could go on from this handoff alone. */
function ColdStart({ handoff, detail }: { handoff: HandoffEvent; detail: Detail }) {
  const undecided = detail.questions.filter(({ kind }) => kind === "question").length;
  const decided = decisionsIn(detail.events, handoff).length;
  const tried = attemptsIn(detail.events).filter(([first]) => first.kind !== "result").length;
  const why = [decided > 0 && plural(decided, "decision"), tried > 0 && `${tried} tried`].filter(Boolean).join(", ");
  const good = { icon: Check, colour: "text-success" };
  const lacking = { icon: Minus, colour: "text-muted" };
  const checks = [
    itemsIn(handoff, "remaining").length > 0
      ? { ...good, text: "Has a next step" }
      : { icon: X, colour: "text-danger", text: "No next step" },
    undecided > 0
      ? { icon: CircleHelp, colour: "text-warning", text: `${undecided} undecided` }
      : { ...good, text: "Nothing undecided" },
    why ? { ...good, text: why } : { ...lacking, text: "Nothing decided or ruled out" },
  ];
  return (
    <div className="mt-2 flex flex-wrap items-center gap-x-3 gap-y-1 text-muted text-xs">
      For a cold start:
      {checks.map(({ icon: Icon, colour, text }) => (
        <span key={text} className="flex items-center gap-1">
          <Icon className={colour} /> {text}
        </span>
      ))}
    </div>
  );
}

function Earlier({ project, handoffs }: { project: string; handoffs: HandoffEvent[] }) {
  const [open, setOpen] = useState(false);
  if (handoffs.length === 0) return null;
  return (
    <details className="mt-2" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="text-muted text-xs">{plural(handoffs.length, "earlier handoff")}</summary>
      {open &&
        handoffs.toReversed().map((handoff) => (
          <div key={handoff.id} className="mt-2">
            <p className="mb-1 text-muted text-xs">
              <HandoffByline project={project} handoff={handoff} />
            </p>
            <HandoffView project={project} handoff={handoff} />
          </div>
        ))}
    </details>
  );
}

export function Handoffs({ project, detail }: { project: string; detail: Detail }) {
  const { handoff, events } = detail;
  if (!handoff) return null;
  const written = handoff.form === "written";
  const earlier = events.filter(isHandoff).slice(0, -1);
  if (!written && earlier.every(({ form }) => form !== "written")) return null;
  const finished = detail.issue.status === "in_review" || detail.issue.status === "closed";
  const rejectedAt = lastRejection(events)?.time ?? 0;
  const rejected = handoff.time > rejectedAt && earlier.findLast(({ time }) => time < rejectedAt);
  return (
    <Section title="Handoff" aside={<HandoffByline project={project} handoff={handoff} />}>
      <HandoffView project={project} handoff={handoff} />
      {written && !finished && <ColdStart handoff={handoff} detail={detail} />}
      {rejected && (
        <div className="mt-3">
          <LineChanges
            title="Changed since the last rejection"
            before={handoffLines(rejected)}
            after={handoffLines(handoff)}
          />
        </div>
      )}
      <Earlier project={project} handoffs={earlier} />
    </Section>
  );
}
