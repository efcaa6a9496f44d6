import type { Detail } from "#shared/api.ts";
import { SessionName } from "#web/issue/badges.tsx";
import { Section } from "#web/ui/layout.tsx";

function rolesBySession({ issue, logs, comments, latest_handoff }: Detail): Map<string, string[]> {
  const parts: Array<[string, Array<string | null | undefined>]> = [
    ["created", [issue.creator_session]],
    ["implementer", [issue.implementer_session]],
    ["submitted", [issue.review_requested_by_session]],
    ["reviewed", issue.reviews?.map((review) => review.reviewer_session) ?? []],
    // td leaves this behind when an issue is reopened.
    ["closed", issue.status === "closed" ? [issue.closed_by_session] : []],
    ["handed off", [latest_handoff?.session_id]],
    ["logged", logs.map((log) => log.session_id)],
    ["commented", comments.map((comment) => comment.session_id)],
  ];
  const roles = new Map<string, string[]>();
  for (const [role, sessions] of parts) {
    for (const session of new Set(sessions)) if (session) roles.set(session, [...(roles.get(session) ?? []), role]);
  }
  return roles;
}

export function Sessions({ project, detail }: { project: string; detail: Detail }) {
  const sessions = [...rolesBySession(detail)];
  if (sessions.length === 0) return null;
  return (
    <Section title="Sessions">
      <ul className="space-y-1">
        {sessions.map(([session, roles]) => (
          <li key={session}>
            <SessionName project={project} session={session} /> <span className="text-muted">· {roles.join(", ")}</span>
          </li>
        ))}
      </ul>
    </Section>
  );
}
