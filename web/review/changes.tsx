import { useQuery } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import type { Detail } from "#shared/api.ts";
import { type HandoffEvent, isAgentLog, type TimelineEvent } from "#shared/events.ts";
import { differences } from "#shared/issue-version.ts";
import { nonBlankLines } from "#shared/line-ends.ts";
import type { ReviewData } from "#shared/review.ts";
import { withRemarks } from "#shared/threads.ts";
import { diffQuery } from "#web/issue/code-queries.ts";
import { Counts } from "#web/issue/code-size.tsx";
import { EVENT_LOOKS } from "#web/issue/event-looks.ts";
import { PART_LOOKS } from "#web/issue/handoff.tsx";
import { statusLook } from "#web/issue/icons.tsx";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { Inline } from "#web/markdown/inline.tsx";

const MOST_LINES = 50;

/** Lines that went and lines that came. */
export function LineChanges({ title, before, after }: { title: string; before: string[]; after: string[] }) {
  const [was, is] = [new Set(before), new Set(after)];
  const changed = [...[...was].filter((line) => !is.has(line)), ...[...is].filter((line) => !was.has(line))];
  if (changed.length === 0) return null;
  return (
    <div>
      <h4 className="font-medium text-muted text-xs">{title}</h4>
      <ul>
        {changed.slice(0, MOST_LINES).map((line) => (
          <li key={line} className="flex gap-1.5">
            <span className={is.has(line) ? "text-success" : "text-danger"}>{is.has(line) ? "+" : "−"}</span>
            {is.has(line) ? (
              <ins className="no-underline">
                <Inline text={line} />
              </ins>
            ) : (
              <del className="text-muted">
                <Inline text={line} />
              </del>
            )}
          </li>
        ))}
      </ul>
      {changed.length > MOST_LINES && <p className="text-muted">and {changed.length - MOST_LINES} more lines</p>}
    </div>
  );
}

export const handoffLines = (handoff: HandoffEvent | null) =>
  PART_LOOKS.flatMap(({ part, name }) => handoff?.[part].map((item) => `${name}: ${item}`) ?? []);

const isLogged = ({ kind }: TimelineEvent) => !["handoff", "comment", "edit"].includes(EVENT_LOOKS[kind].group);
const inOneLine = (event: TimelineEvent) =>
  isAgentLog(event) ? event.text : [EVENT_LOOKS[event.kind].name, withRemarks(event)].filter(Boolean).join(": ");

function ChangedFiles({ issue, before, after }: { issue: IssueRef; before: string; after: string }) {
  const { data } = useQuery({ ...diffQuery(issue, after, { since: before }), enabled: before !== after });
  if (!data) return null;
  return (
    <div>
      <h4 className="font-medium text-muted text-xs">Code</h4>
      {data.files.length === 0 && <p>The same changes, on a new base.</p>}
      <ul>
        {data.files.slice(0, MOST_LINES).map((file, index) => (
          <li key={index} className="flex items-center justify-between gap-3">
            <span className="font-mono text-xs">{file.path}</span>
            <Counts {...file} />
          </li>
        ))}
      </ul>
      {data.files.length > MOST_LINES && <p className="text-muted">and {data.files.length - MOST_LINES} more files</p>}
    </div>
  );
}

interface State {
  detail: Detail;
  reviewData: ReviewData;
}

/** What is different from when the review was opened. It comes into view at each verdict that is `refused` for it. */
export function Changes({
  issue,
  before,
  after,
  refused,
}: {
  issue: IssueRef;
  before: State;
  after: State;
  refused: number;
}) {
  const seenIn = ({ detail, reviewData }: State) => ({ ...detail.seen, code: reviewData.work.version });
  const changed = differences(seenIn(before), seenIn(after)).join();
  const ref = useRef<HTMLElement>(null);
  useEffect(() => {
    if (changed && refused) ref.current?.scrollIntoView({ block: "nearest" });
  }, [changed, refused]);
  if (!changed) return null;
  const known = new Set(before.detail.events.map(({ id }) => id));
  const parts: Record<string, (state: State) => string[]> = {
    Status: ({ detail }) => [statusLook(detail.issue.status).name],
    Title: ({ detail }) => [detail.issue.title],
    Description: ({ detail }) => nonBlankLines(detail.issue.description),
    "Acceptance criteria": ({ detail }) => nonBlankLines(detail.issue.acceptance),
    Handoff: ({ detail }) => handoffLines(detail.handoff),
    Log: ({ detail }) => detail.events.filter((event) => !known.has(event.id) && isLogged(event)).map(inOneLine),
    Comments: ({ detail }) =>
      detail.events
        .filter(({ kind, actor, inThreads }) => kind === "comment" && !(actor === "user" && inThreads))
        .map(withRemarks),
    Commits: ({ reviewData }) => reviewData.work.commits.map(({ sha, subject }) => `${sha.slice(0, 7)} ${subject}`),
  };
  return (
    <section
      ref={ref}
      aria-label="New since you opened this"
      className="flex flex-col gap-1.5 rounded-lg bg-warning-soft p-3"
    >
      <h3 className="font-semibold text-warning">New since you opened this</h3>
      {Object.entries(parts).map(([title, lines]) => (
        <LineChanges key={title} title={title} before={lines(before)} after={lines(after)} />
      ))}
      <ChangedFiles issue={issue} before={before.reviewData.work.version} after={after.reviewData.work.version} />
    </section>
  );
}
