import { useMutation } from "@tanstack/react-query";
import clsx from "clsx";
import { CircleHelp, CircleOff, CirclePause, Eye, type LucideIcon, Moon, OctagonAlert } from "lucide-react";
import { useState } from "react";
import type { TimelineEvent } from "#shared/events.ts";
import { RELEASE_HINT, release } from "#web/editing/move/release.ts";
import { Pulse } from "#web/issue/agent-badge.tsx";
import { ProjectName } from "#web/issue/badges.tsx";
import { EVENT_LOOKS } from "#web/issue/event-looks.ts";
import { inWords } from "#web/issue/icons.tsx";
import { IssueLine, IssueLink } from "#web/issue/open-issue.tsx";
import { CopyResumePrompt } from "#web/issue/resume-prompt.tsx";
import type { IssueRow } from "#web/live/store.ts";
import { toggleParam } from "#web/live/url.ts";
import { Button } from "#web/ui/button.tsx";
import { Glow } from "#web/ui/glow.tsx";
import { Failure } from "#web/ui/notice.tsx";
import { Ago, formatDuration, useClock } from "#web/ui/time.tsx";
import type { State } from "./roster.ts";
import { Strip } from "./strip.tsx";
import { Line } from "./text.tsx";
import type { Member } from "./use-roster.ts";

const FIRST_ISSUES = 3;
const MORE_ISSUES = 50;

export const STATE_LOOKS: Record<State, { name: string; icon?: LucideIcon; colours: string }> = {
  working: { name: "Working", colours: "bg-success-soft text-success" },
  blocked: { name: "Blocked", icon: OctagonAlert, colours: "bg-danger-soft text-danger" },
  asking: { name: "Waiting for an answer", icon: CircleHelp, colours: "bg-warning-soft text-warning" },
  silent: { name: "Silent", icon: Moon, colours: "bg-warning-soft text-warning" },
  waiting: { name: "Waiting for review", icon: Eye, colours: "bg-subtle text-review" },
  idle: { name: "Idle", icon: CirclePause, colours: "bg-subtle text-muted" },
  gone: { name: "Gone", icon: CircleOff, colours: "bg-subtle text-muted" },
};

function LatestLine({ project, line }: { project: string; line: TimelineEvent }) {
  const { icon: Icon, colour, verb } = EVENT_LOOKS[line.kind];
  const words = line.status ? `${inWords(verb)} ${line.issue}${line.text && ": "}` : "";
  return (
    <IssueLink
      issue={{ project, id: line.issue }}
      title={line.issue}
      className="relative flex gap-2 rounded-md bg-ink/4 px-2 py-1.5"
    >
      <Glow since={line.time + 1000} />
      <Icon className={clsx("mt-0.75", colour)} />
      <span className="line-clamp-2 h-10 leading-5">
        {words}
        <Line text={line.text} />
      </span>
    </IssueLink>
  );
}

function OnTask({ since }: { since: number }) {
  return <span>On the task for {useClock((now) => formatDuration(now - since))}</span>;
}

interface CardProps {
  member: Member;
  /** Whether the feed is narrowed to it. */
  followed: boolean;
}

export function AgentCard({ member, followed }: CardProps) {
  const { agent, project, state, held, line, since, last } = member;
  const { name, icon: Icon, colours } = STATE_LOOKS[state];
  const [shown, setShown] = useState(FIRST_ISSUES);
  const releasing = useMutation({ mutationFn: (row: IssueRow) => release(row, { holder: row.implementer_session }) });

  return (
    <article
      aria-label={agent.name}
      className={clsx("flex min-w-0 flex-col gap-1.5 rounded-lg border bg-raised p-3", followed && "border-accent")}
    >
      <header className="flex items-start gap-2">
        <div className="flex min-w-0 grow flex-wrap items-center gap-x-2.5">
          <h3 className="font-semibold text-base">
            <button
              type="button"
              aria-pressed={followed}
              title={`Narrow the feed to this agent (${agent.sessions.at(-1)?.id ?? agent.id})`}
              className="text-left hover:underline"
              onClick={() => toggleParam("agent", member.key)}
            >
              {agent.name}
            </button>
          </h3>
          <ProjectName project={project} className="max-w-full text-muted text-xs" />
        </div>
        <span className={clsx("chip border-transparent font-medium", colours)}>
          {Icon ? <Icon className="size-3" /> : <Pulse time={last} />}
          {name}
        </span>
      </header>
      {line && <LatestLine project={project} line={line} />}
      <ul className="-mx-1 grow">
        {held.slice(0, shown).map((row) => (
          <li key={row.id}>
            <IssueLine issue={row} />
            {member.abandoned.includes(row) && (
              <div className="flex flex-wrap gap-1.5 px-1 py-1">
                <Button once title={RELEASE_HINT} onClick={() => releasing.mutate(row)}>
                  Release
                </Button>
                <CopyResumePrompt issue={row} />
              </div>
            )}
          </li>
        ))}
        {held.length === 0 && <li className="px-1.5 text-muted leading-7">Holds no issue</li>}
        {held.length > shown && (
          <li>
            <Button variant="quiet" className="text-xs" onClick={() => setShown(shown + MORE_ISSUES)}>
              {held.length - shown} more
            </Button>
          </li>
        )}
      </ul>
      <Failure error={releasing.error} />
      <Strip bars={member.bars} contexts={member.contexts} />
      <footer className="flex flex-wrap gap-x-3 text-muted text-xs">
        {since !== undefined && <OnTask since={since} />}
        {last > 0 && (
          <span className="ml-auto">
            Last sign of life <Ago time={last} />
          </span>
        )}
      </footer>
    </article>
  );
}
