import { Bot, ChevronDown, ChevronRight } from "lucide-react";
import { useState } from "react";
import { useParams } from "#web/live/url.ts";
import { Button } from "#web/ui/button.tsx";
import { useAiming, useHeld } from "#web/ui/hold-still.ts";
import { Empty } from "#web/ui/notice.tsx";
import { AgentCard } from "./agent-card.tsx";
import { hasLeft } from "./roster.ts";
import { StripLegend } from "./strip.tsx";
import type { Member, Roster } from "./use-roster.ts";

const PAGE = 24;

/** Of more than a page, the most recently active show first. */
function Grid({ members }: { members: Member[] }) {
  const [shown, setShown] = useState(PAGE);
  const { agent: followed } = useParams(["agent"]);
  const recent = new Set(members.toSorted((a, b) => b.last - a.last).slice(0, shown));
  return (
    <>
      <div className="grid grid-cols-[repeat(auto-fill,minmax(min(17rem,100%),1fr))] gap-3">
        {members
          .filter((member) => recent.has(member))
          .map((member) => (
            <AgentCard key={member.key} member={member} followed={followed.includes(member.key)} />
          ))}
      </div>
      {members.length > shown && (
        <Button className="self-start" onClick={() => setShown(shown + PAGE)}>
          Show more ({members.length - shown})
        </Button>
      )}
    </>
  );
}

/** `narrowed` is whether `members` are those of one state only. */
export function Cards({ members, loading, narrowed }: Roster & { narrowed: boolean }) {
  const [goneShown, showGone] = useState(false);
  const [aiming, aimHandlers] = useAiming();
  // No card comes or goes under the pointer; what the cards say stays current.
  const placed = useHeld(members, aiming);
  const current = new Map(members.map((member) => [member.key, member]));
  const present = placed.flatMap((member) => (hasLeft(member) ? [] : (current.get(member.key) ?? [])));
  const gone = members.filter(hasLeft).sort((a, b) => b.last - a.last);

  return (
    <div className="flex grow flex-col gap-3 p-4" {...aimHandlers}>
      {present.length > 0 && <Grid members={present} />}
      {present.length > 0 && <StripLegend />}
      {loading && <p className="m-auto text-muted">Reading the logs…</p>}
      {present.length === 0 && !loading && (
        <Empty icon={Bot} title={narrowed ? "No agent is in this state" : "No agent is at work"}>
          <p>
            {narrowed
              ? "Press its count again to see all agents."
              : "An agent's card appears here as soon as it runs td start or td log."}
          </p>
        </Empty>
      )}
      {gone.length > 0 && (
        <Button
          variant="quiet"
          icon={goneShown ? ChevronDown : ChevronRight}
          aria-expanded={goneShown}
          className="self-start"
          onClick={() => showGone(!goneShown)}
        >
          Gone ({gone.length})
        </Button>
      )}
      {goneShown && <Grid members={gone} />}
    </div>
  );
}
