import type { Row } from "#shared/protocol.ts";
import type { Issue } from "#shared/td.ts";
import { type History, lastWritten } from "./history.ts";
import { canonicalTime } from "./records.ts";

type OnlyInDetails = "description" | "acceptance" | "available_transitions" | "active_review" | "reviews";

/** Every field that td lists. Long text and reviews are in the issue's history. */
export interface KnownIssue extends Omit<Issue, OnlyInDetails | "dependency_summary"> {
  /** What it waits for. Closed dependencies may be missing until the project is indexed. */
  dependencies: string[];
}

export function toKnownIssue(issue: Issue, dependencies: string[]): KnownIssue {
  const { description, acceptance, available_transitions, active_review, reviews, dependency_summary, ...fields } =
    issue;
  return {
    ...fields,
    created_at: canonicalTime(issue.created_at),
    updated_at: canonicalTime(issue.updated_at),
    closed_at: issue.closed_at && canonicalTime(issue.closed_at),
    reviewed_at: issue.reviewed_at && canonicalTime(issue.reviewed_at),
    dependencies: [...new Set(dependencies)].sort(),
  };
}

export function toRow(issue: KnownIssue, blockers: string[], history?: History): Row {
  const latest = history ? lastWritten(history) : 0;
  // td does not say who edited a field, and the user's triage must not pass for an agent's sign of life.
  const edited = latest && issue.status === "in_progress" ? 0 : Date.parse(issue.updated_at);
  return {
    id: issue.id,
    title: issue.title,
    status: issue.status,
    type: issue.type,
    priority: issue.priority,
    points: issue.points,
    labels: issue.labels,
    minor: issue.minor,
    sprint: issue.sprint,
    parent_id: issue.parent_id,
    implementer_session: issue.implementer_session,
    defer_until: issue.defer_until,
    due_date: issue.due_date,
    blockers,
    created: Date.parse(issue.created_at),
    closed: issue.closed_at ? Date.parse(issue.closed_at) : null,
    active: Math.max(edited, latest),
  };
}
