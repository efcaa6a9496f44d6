import type { Detail } from "#shared/api.ts";
import { isAnswer } from "#shared/inbox.ts";
import { isRejection, isStart, isSubmission, readLogs } from "#shared/log-lines.ts";
import { timeOf } from "#shared/story.ts";
import { useProject } from "#web/live/hooks.ts";
import { Markdown } from "#web/markdown/markdown.tsx";
import { Section } from "#web/ui/layout.tsx";
import { Ago } from "#web/ui/time.tsx";
import { SessionName } from "./badges.tsx";

/** What was said of work in review, which a verdict should not pass over. */
export function NewComments({ project, detail }: { project: string; detail: Detail }) {
  const ownSessions = useProject(project)?.ownSessions;
  if (detail.issue.status !== "in_review") return null;
  // A submission with a reason logs only that, so the round's beginning stands in for it.
  const began = readLogs(detail.logs).findLast((log) => isSubmission(log) || isRejection(log) || isStart(log));
  const comments = detail.comments
    .filter(({ created_at }) => !began || Date.parse(created_at) >= timeOf(began))
    .filter(({ session_id, text }) => !(ownSessions?.includes(session_id) && isAnswer(text)));
  if (comments.length === 0) return null;
  return (
    <Section title="Comments on this submission">
      <ul className="flex flex-col gap-2">
        {comments.map(({ id, session_id, created_at, text }) => (
          <li key={id} className="rounded-lg border p-3">
            <p className="mb-1 flex flex-wrap items-center gap-x-2 text-muted text-xs">
              <SessionName project={project} session={session_id} />
              <Ago time={created_at} />
            </p>
            <Markdown text={text} project={project} />
          </li>
        ))}
      </ul>
    </Section>
  );
}
