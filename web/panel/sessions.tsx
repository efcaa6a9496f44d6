import type { Detail } from "#shared/api.ts";
import { type EventKind, LOG_KINDS } from "#shared/events.ts";
import { SessionName } from "#web/issue/badges.tsx";
import { Section } from "#web/ui/layout.tsx";

function rolesBySession({ issue, events }: Detail): Map<string, string[]> {
  const authors = (...kinds: EventKind[]) =>
    events.filter(({ kind, actor }) => kinds.includes(kind) && actor !== "tracker").map(({ session }) => session);
  const parts: Array<[string, Array<string | null | undefined>]> = [
    ["created", [issue.creator_session]],
    ["implementer", [issue.implementer_session]],
    ["started", authors("start").filter((session) => session !== issue.implementer_session)],
    ["submitted", [issue.review_requested_by_session, ...authors("review")]],
    ["reviewed", authors("approve", "reject", "approval_recorded", "changes_requested")],
    // td leaves this behind when an issue is reopened.
    ["closed", issue.status === "closed" ? [issue.closed_by_session] : []],
    ["handed off", authors("handoff")],
    ["logged", authors(...LOG_KINDS, "block", "unblock", "unstart", "release", "reopen")],
    ["commented", authors("comment", "answer")],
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
