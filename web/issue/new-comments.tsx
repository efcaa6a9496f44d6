import type { Detail } from "#shared/api.ts";
import { lastRejection, sinceStatusChange } from "#shared/history.ts";
import { withRemarks } from "#shared/threads.ts";
import { Markdown } from "#web/markdown/markdown.tsx";
import { Section } from "#web/ui/layout.tsx";
import { Ago } from "#web/ui/time.tsx";
import { Author } from "./badges.tsx";

interface NewCommentsProps {
  project: string;
  detail: Detail;
  /** What the threads tell is left out. */
  besideThreads?: boolean;
}

/** What was said of work in review, which a verdict should not pass over. */
export function NewComments({ project, detail, besideThreads }: NewCommentsProps) {
  const { events } = detail;
  const rejection = lastRejection(events);
  // An agent answers a rejection before it submits again.
  const recent = rejection ? events.slice(events.indexOf(rejection)) : sinceStatusChange(events);
  const comments = recent.filter(({ kind, inThreads }) => kind === "comment" && !(besideThreads && inThreads));
  if (detail.issue.status !== "in_review" || comments.length === 0) return null;
  return (
    <Section title="Comments on this submission">
      <ul className="flex flex-col gap-2">
        {comments.map((comment) => (
          <li key={comment.id} className="rounded-lg border p-3">
            <p className="mb-1 flex flex-wrap items-center gap-x-2 text-muted text-xs">
              <Author project={project} event={comment} />
              <Ago time={comment.time} />
            </p>
            <Markdown text={besideThreads ? comment.text : withRemarks(comment)} project={project} />
          </li>
        ))}
      </ul>
    </Section>
  );
}
