import type { Comment, Handoff, Issue, Log } from "#shared/td.ts";
import { emptyHandoff, type HandoffContent } from "#tracker/rules/handoffs.ts";
import { Refusal, requireText } from "#tracker/rules/refusal.ts";
import { timeOfEntry } from "./clock.ts";
import { freshId } from "./ids.ts";
import { descendantsOf, getIssue, recordAction, saveIssue, writeLog } from "./records.ts";
import type { Change, View } from "./view.ts";

export { HANDOFF_PARTS, type HandoffContent, isEmptyHandoff, parseHandoff } from "#tracker/rules/handoffs.ts";

/** The issue that a log or handoff is for: the named one, else the focus, else the session's only one in progress. */
export function targetIssue(view: View, id: string | undefined, hint: string): Issue {
  const named = id ?? view.session.focus;
  if (named) return getIssue(view, named);
  const held = view.store.issues.all({ status: "in_progress", implementer_session: view.session.id, deleted_at: null });
  if (held[0] && held.length === 1) return held[0];
  const found = held.length > 0 ? `you have ${held.map((issue) => issue.id).join(", ")}` : "you have nothing";
  throw new Refusal("invalid", `which issue? None is in focus, and ${found} in progress`, hint);
}

export function addLog(change: Change, issue: Issue, message: string, type: string): Log {
  requireText("message", message);
  const work = change.store.workSessions.find({ session_id: change.session.id, ended_at: null });
  return writeLog(change, issue.id, message, type, work?.id);
}

export function writeHandoff(change: Change, issueId: string, content: HandoffContent): Handoff {
  const id = freshId(change.store.handoffs, "ho-");
  const timestamp = timeOfEntry(change, issueId);
  const handoff = { id, issue_id: issueId, session_id: change.session.id, ...content, timestamp };
  change.store.handoffs.put(handoff);
  recordAction(change, "handoff", { type: "handoff", id, after: handoff });
  return handoff;
}

export const isUnderWay = (issue: Issue) => issue.status === "open" || issue.status === "in_progress";

/** Descendants that are under way and have no handoff get one that points here. */
export function addHandoff(change: Change, issue: Issue, content: HandoffContent) {
  const handoff = writeHandoff(change, issue.id, content);
  saveIssue(change, issue, {});
  const underWay = descendantsOf(change, issue).filter(isUnderWay);
  const bare = underWay.filter((child) => !change.store.handoffs.latest(child.id));
  for (const child of bare) {
    writeHandoff(change, child.id, { ...emptyHandoff(), done: [`Cascaded from ${issue.id}`] });
    writeLog(change, child.id, `Cascaded handoff from ${issue.id}`);
  }
  const start = change.store.starts.find({ issue_id: issue.id });
  return { handoff, start, cascaded: bare.length, skipped: underWay.length - bare.length };
}

export function addComment(change: Change, id: string, text: string): Comment {
  if (change.caller.door === "http") requireText("text", text);
  const issue_id = getIssue(change, id).id;
  const { store, session } = change;
  const created_at = timeOfEntry(change, issue_id);
  const comment = { id: freshId(store.comments, "cm-"), issue_id, session_id: session.id, text, created_at };
  store.comments.put(comment);
  recordAction(change, "create", { type: "comments", id: comment.id, after: comment });
  return comment;
}

export function deleteComment(change: Change, issueId: string, id: string): void {
  const comment = change.store.comments.find({ id, issue_id: getIssue(change, issueId).id });
  if (!comment) throw new Refusal("not_found", `comment not found: ${id}`);
  change.store.comments.remove({ id });
  recordAction(change, "delete", { type: "comments", id, before: comment });
}
