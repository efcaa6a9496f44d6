import { type HandoffContent, handoffForWorkSession, isEmptyHandoff } from "#tracker/rules/handoffs.ts";
import { Refusal, requireText } from "#tracker/rules/refusal.ts";
import type { WorkSession } from "#tracker/store/store.ts";
import { freshId, linkId } from "./ids.ts";
import { writeHandoff } from "./notes.ts";
import { getIssue, recordAction, voidApproval, writeLog } from "./records.ts";
import { moveIssue } from "./transitions.ts";
import type { Change, View } from "./view.ts";

/** The session's open work session, if any, with the ids of the issues that it tagged. */
export function currentWork({ store, session }: View): { work?: WorkSession; issues: string[] } {
  const work = store.workSessions.find({ session_id: session.id, ended_at: null });
  return { work, issues: work ? store.tags.all({ work_session_id: work.id }).map((tag) => tag.issue_id) : [] };
}

function openWork(view: View) {
  const { work, issues } = currentWork(view);
  if (!work) throw new Refusal("invalid", "no work session is open", 'ws start "<name>"');
  return { work, issues };
}

function saveWork(change: Change, work: WorkSession, action: string): WorkSession {
  change.store.workSessions.put(work);
  recordAction(change, action, { type: "work_sessions", id: work.id, after: work });
  return work;
}

export function startWork(change: Change, name: string): WorkSession {
  const { store, session, caller, now } = change;
  const { work } = currentWork(change);
  if (work) throw new Refusal("conflict", `work session ${work.id} is still open`, "ws end");
  const id = freshId(store.workSessions, "ws-", 6);
  const start_sha = caller.checkout?.commit ?? "";
  return saveWork(change, { id, name, session_id: session.id, started_at: now, ended_at: null, start_sha }, "create");
}

export function endWork(change: Change): WorkSession {
  return saveWork(change, { ...openWork(change).work, ended_at: change.now }, "update");
}

export function tagIssue(change: Change, id: string, start: boolean) {
  const { work } = openWork(change);
  const issue = getIssue(change, id);
  const tag = { issue_id: issue.id, work_session_id: work.id };
  change.store.tags.put(tag);
  const entity = { type: "work_session_issues", id: linkId("wsi_", work.id, issue.id), after: tag };
  recordAction(change, "work_session_tag", entity);
  voidApproval(change, issue.id);
  const started = start && issue.status === "open";
  if (started) moveIssue(change, "start", issue.id, { reason: "Started (via work session)", workSession: work.id });
  return { work, issue, started };
}

export function logWork(change: Change, message: string, type: string, only?: string) {
  const { work, issues } = openWork(change);
  requireText("message", message);
  const issueId = only ? getIssue(change, only).id : "";
  writeLog(change, issueId, message, type, work.id);
  return { work, issues: issueId ? [issueId] : issues };
}

/** Gives every tagged issue the handoff, which is built from the work session's logs if it is empty. */
export function handOffWork(change: Change, given: HandoffContent, then: { keepOpen?: boolean; review?: boolean }) {
  const { work, issues } = openWork(change);
  if (issues.length === 0 && !isEmptyHandoff(given)) {
    throw new Refusal("invalid", `${work.id} has no issue to take this handoff`, "ws tag <id>");
  }
  const content = isEmptyHandoff(given)
    ? handoffForWorkSession(change.store.logs.all({ work_session_id: work.id }))
    : given;
  for (const id of issues) writeHandoff(change, id, content);
  const submitted = issues.filter((id) => then.review && getIssue(change, id).status === "in_progress");
  const reason = "Submitted for review via ws handoff --review";
  for (const id of submitted) moveIssue(change, "review", id, { reason, alone: true });
  if (!then.keepOpen) endWork(change);
  return { work, issues, submitted };
}
