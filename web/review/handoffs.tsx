import { Check, CircleHelp, Minus, X } from "lucide-react";
import { useState } from "react";
import type { Detail } from "#shared/api.ts";
import type { Dossier } from "#shared/review.ts";
import { attemptsIn, decisionsIn, handoffKind, saysSomething } from "#shared/story.ts";
import type { Handoff } from "#shared/td.ts";
import { HandoffByline, HandoffView } from "#web/issue/handoff.tsx";
import { Section } from "#web/ui/layout.tsx";
import { plural } from "#web/ui/words.tsx";
import { handoffLines, LineChanges } from "./changes.tsx";

/** Whether a fresh agent could go on from this handoff alone. */
function ColdStart({ handoff, detail }: { handoff: Handoff; detail: Detail }) {
  const undecided = handoff.uncertain.filter(saysSomething).length;
  const decided = decisionsIn(detail.logs, handoff).length;
  const tried = attemptsIn(detail.logs).filter((attempt) => attempt.tried).length;
  const finished = detail.issue.status === "in_review" || detail.issue.status === "closed";
  const why = [decided > 0 && plural(decided, "decision"), tried > 0 && `${tried} tried`].filter(Boolean).join(", ");
  const good = { icon: Check, colour: "text-success" };
  const lacking = { icon: Minus, colour: "text-muted" };
  const checks = [
    handoff.remaining.some(saysSomething)
      ? { ...good, text: "Has a next step" }
      : { ...(finished ? lacking : { icon: X, colour: "text-danger" }), text: "No next step" },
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

function Earlier({ project, handoffs }: { project: string; handoffs: Handoff[] }) {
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

export function Handoffs({ project, detail, dossier }: { project: string; detail: Detail; dossier: Dossier }) {
  const handoff = detail.latest_handoff;
  if (!handoff) return null;
  const written = handoffKind(handoff) === "written";
  const earlier = dossier.handoffs.filter(({ id }) => id !== handoff.id);
  if (!written && earlier.length === 0) return null;
  const rejected = earlier.find(({ id }) => id === dossier.rejectedHandoff);
  return (
    <Section title="Handoff" aside={<HandoffByline project={project} handoff={handoff} />}>
      <HandoffView project={project} handoff={handoff} />
      {written && <ColdStart handoff={handoff} detail={detail} />}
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
