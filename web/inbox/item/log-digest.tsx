import type { Detail } from "#shared/api.ts";
import { attemptsIn, isTelling, oldestFirst } from "#shared/story.ts";
import type { Log } from "#shared/td.ts";
import { inWords } from "#web/issue/icons.tsx";
import { kindLook } from "#web/issue/kinds.ts";
import { Markdown } from "#web/issue/markdown/markdown.tsx";
import { Section } from "#web/ui/layout.tsx";
import { useAsks } from "./asks.ts";

const MOST_HIGHLIGHTS = 30;
const SORTED_TYPES = ["decision", "blocker", "hypothesis", "tried", "result"];

function LogLine({ project, log }: { project: string; log: Log }) {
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
function Highlights({ title, project, groups }: { title: string; project: string; groups: Log[][] }) {
  if (groups.length === 0) return null;
  const cut = groups.length > MOST_HIGHLIGHTS && `The latest ${MOST_HIGHLIGHTS} of ${groups.length}`;
  return (
    <Section title={title} aside={cut}>
      <ul className="flex flex-col gap-1.5">
        {groups.slice(-MOST_HIGHLIGHTS).map((logs) => (
          <li key={logs[0]?.id} className="*:not-first:ml-5.5">
            {logs.map((log) => (
              <LogLine key={log.id} project={project} log={log} />
            ))}
          </li>
        ))}
      </ul>
    </Section>
  );
}

/** The log, sorted by what it tells. Plain progress is left out as far as the handoff has `summedUp`. */
export function LogDigest({ project, detail, summedUp }: { project: string; detail: Detail; summedUp: number }) {
  const asks = useAsks({ project }, detail);
  const all = oldestFirst(detail.logs);
  const logs = all.filter(isTelling);
  const where = (test: (log: Log) => boolean, among = logs) => among.filter(test).map((log) => [log]);
  const progress = where((log) => isTelling(log) && !SORTED_TYPES.includes(log.type), all.slice(summedUp));
  // Those that wait for an answer are already at the top.
  const blockers = where(({ type, message }) => type === "blocker" && !asks.some(({ text }) => message.endsWith(text)));
  const attempts = attemptsIn(logs).map(({ tried, results }) => (tried ? [tried, ...results] : results));
  return (
    <>
      <Highlights title={summedUp > 0 ? "Logged since the handoff" : "Log"} project={project} groups={progress} />
      <Highlights title="Decisions logged" project={project} groups={where(({ type }) => type === "decision")} />
      <Highlights title="Blockers logged" project={project} groups={blockers} />
      <Highlights title="Tried, with results" project={project} groups={attempts} />
    </>
  );
}
