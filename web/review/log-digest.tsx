import type { Timeline, TimelineEvent } from "#shared/events.ts";
import { attemptsIn, recentProgress } from "#shared/history.ts";
import { EVENT_LOOKS } from "#web/issue/event-looks.ts";
import { Markdown } from "#web/markdown/markdown.tsx";
import { Section } from "#web/ui/layout.tsx";

const MOST_HIGHLIGHTS = 30;

function LogLine({ project, event }: { project: string; event: TimelineEvent }) {
  const { icon: Icon, colour, name } = EVENT_LOOKS[event.kind];
  return (
    <div className="flex gap-2">
      <span role="img" aria-label={name} title={name} className={`mt-1 ${colour}`}>
        <Icon />
      </span>
      <Markdown text={event.text} project={project} />
    </div>
  );
}

/** The latest of one sort of log entry. Each comes with the results that belong to it. */
function Highlights({ title, project, groups }: { title: string; project: string; groups: TimelineEvent[][] }) {
  if (groups.length === 0) return null;
  const cut = groups.length > MOST_HIGHLIGHTS && `The latest ${MOST_HIGHLIGHTS} of ${groups.length}`;
  return (
    <Section title={title} aside={cut}>
      <ul className="flex flex-col gap-1.5">
        {groups.slice(-MOST_HIGHLIGHTS).map((events) => (
          <li key={events[0]?.id} className="*:not-first:ml-5.5">
            {events.map((event) => (
              <LogLine key={event.id} project={project} event={event} />
            ))}
          </li>
        ))}
      </ul>
    </Section>
  );
}

const apart = (events: TimelineEvent[]) => events.map((event) => [event]);

/** The log, sorted by what it tells. */
export function LogDigest({ project, timeline }: { project: string; timeline: Timeline }) {
  const { events, questions } = timeline;
  const progress = recentProgress(timeline);
  const decisions = events.filter(({ kind }) => kind === "decision");
  // Those that wait for an answer are already at the top.
  const blockers = events
    .filter(({ kind, text }) => (kind === "blocker" || kind === "block") && text)
    .filter(({ id }) => !questions.some((question) => question.id === id));
  return (
    <>
      <Highlights title={progress.title} project={project} groups={apart(progress.events)} />
      <Highlights title="Decisions logged" project={project} groups={apart(decisions)} />
      <Highlights title="Blockers logged" project={project} groups={apart(blockers)} />
      <Highlights title="Tried, with results" project={project} groups={attemptsIn(events)} />
    </>
  );
}
