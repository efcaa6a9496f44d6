import type { Detail } from "#shared/api.ts";
import { type Entry, isTelling } from "#shared/log-lines.ts";
import { attemptsIn, progressTitle } from "#shared/story.ts";
import { inWords } from "#web/issue/icons.tsx";
import { kindLook } from "#web/issue/kinds.ts";
import { Markdown } from "#web/markdown/markdown.tsx";
import { Section } from "#web/ui/layout.tsx";
import { useAsks } from "./asks.ts";

const MOST_HIGHLIGHTS = 30;

function LogLine({ project, log }: { project: string; log: Entry }) {
  const { icon: Icon, colour } = kindLook(log.type);
  return (
    <div className="flex gap-2">
      <span role="img" aria-label={inWords(log.type)} title={inWords(log.type)} className={`mt-1 ${colour}`}>
        <Icon />
      </span>
      <Markdown text={log.message} project={project} />
    </div>
  );
}

/** The latest of one sort of log entry. Each comes with the results that belong to it. */
function Highlights({ title, project, groups }: { title: string; project: string; groups: Entry[][] }) {
  if (groups.length === 0) return null;
  const cut = groups.length > MOST_HIGHLIGHTS && `The latest ${MOST_HIGHLIGHTS} of ${groups.length}`;
  return (
    <Section title={title} aside={cut}>
      <ul className="flex flex-col gap-1.5">
        {groups.slice(-MOST_HIGHLIGHTS).map((logs, place) => (
          <li key={place} className="*:not-first:ml-5.5">
            {logs.map((log, line) => (
              <LogLine key={line} project={project} log={log} />
            ))}
          </li>
        ))}
      </ul>
    </Section>
  );
}

interface LogDigestProps {
  project: string;
  detail: Detail;
  logs: Entry[];
  progress: Entry[];
}

/** The log, sorted by what it tells. */
export function LogDigest({ project, detail, logs, progress }: LogDigestProps) {
  const asks = useAsks({ project }, detail);
  const telling = logs.filter(isTelling);
  const where = (test: (log: Entry) => boolean) => telling.filter(test).map((log) => [log]);
  // Those that wait for an answer are already at the top.
  const blockers = where(({ type, message }) => type === "blocker" && !asks.some(({ text }) => message.endsWith(text)));
  const attempts = attemptsIn(telling).map(({ tried, results }) => (tried ? [tried, ...results] : results));
  return (
    <>
      <Highlights
        title={progressTitle(detail.latest_handoff)}
        project={project}
        groups={progress.map((log) => [log])}
      />
      <Highlights title="Decisions logged" project={project} groups={where(({ type }) => type === "decision")} />
      <Highlights title="Blockers logged" project={project} groups={blockers} />
      <Highlights title="Tried, with results" project={project} groups={attempts} />
    </>
  );
}
