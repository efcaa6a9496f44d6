import type { Replica } from "#server/replica/replica.ts";
import { subjectOf } from "#server/td/activity.ts";
import type { Activity } from "#shared/td.ts";

/** What must be read for new entries of the activity list, beyond the issues that they name. */

/** A work session's log names no issue, but shows on those that it tagged: most likely the ones that it holds. */
export function heldByWorkSessions(entries: Activity[], { issues }: Replica): string[] {
  const writers = entries.filter((entry) => entry.type === "log" && !entry.issue_id).map((log) => log.session_id);
  if (writers.length === 0) return [];
  return [...issues.values()]
    .filter((issue) => issue.status === "in_progress" && writers.includes(issue.implementer_session ?? ""))
    .map((issue) => issue.id);
}

/** Details lack linked files, all handoffs but the latest, and any trace of a work session's other issues. */
export function needsExport(entry: Activity, { histories }: Replica): boolean {
  if (entry.type === "log") return !entry.issue_id;
  if (entry.action === "restore" || entry.entity_type === "issue_files") return true;
  if (!entry.entity_type.startsWith("handoff")) return false;
  const { id, issue_id = "" } = subjectOf(entry);
  const handoffs = histories.get(issue_id)?.handoffs;
  return entry.action !== "handoff" || !handoffs?.some((handoff) => handoff.id === id);
}
