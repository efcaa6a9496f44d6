import type { Issue, Log } from "#shared/td.ts";
import { voidsApproval } from "#tracker/rules/fields.ts";
import { Refusal } from "#tracker/rules/refusal.ts";
import { fullId } from "#tracker/rules/words.ts";
import type { StoredReview } from "#tracker/store/store.ts";
import { timeOfEntry } from "./clock.ts";
import { freshId } from "./ids.ts";
import type { Change, View } from "./view.ts";

/** The steps that most operations share. */

/** Finds deleted issues too. The id may lack its prefix, and be in any case. */
export function findIssue({ store }: View, id: string): Issue | undefined {
  return store.issues.find({ id }) ?? store.issues.find({ id: fullId(id) });
}

export function getIssue(view: View, id: string, what = "issue"): Issue {
  const issue = findIssue(view, id);
  if (!issue) throw new Refusal("not_found", `${what} not found: ${id}`, "list --all");
  return issue;
}

export const idsOf = (rows: Array<{ id: string }>) => rows.map(({ id }) => id);

export function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}

export const byIssue = <Row extends { issue_id: string }>(rows: Row[]) => groupBy(rows, (row) => row.issue_id);

export const byPriority = (issues: Issue[]) =>
  issues.sort((a, b) => Number(a.priority > b.priority) - Number(a.priority < b.priority));

export const childrenOf = ({ store }: View, id: string) =>
  byPriority(store.issues.all({ parent_id: id, deleted_at: null }));

/** Parents come before their children. Imported parents may form a cycle. */
export function descendantsOf(view: View, root: Issue): Issue[] {
  const found = new Map([[root.id, root]]);
  for (const id of found.keys()) {
    for (const child of childrenOf(view, id)) if (!found.has(child.id)) found.set(child.id, child);
  }
  return [...found.values()].slice(1);
}

const ALWAYS_SHOWN = new Set(
  "title status type priority implementer_session creator_session reviewer_session message".split(" "),
);

/** As in td, the CLI and the activity feed leave out most of what is empty. */
export function withoutEmpties<Row extends object>(record: Row): Record<string, unknown> {
  const result: Record<string, unknown> = {};
  for (const key in record) {
    const value = record[key];
    if (value !== null && value !== "" && !(Array.isArray(value) && value.length === 0)) result[key] = value;
    else if (ALWAYS_SHOWN.has(key)) result[key] = "";
  }
  return result;
}

interface Entity {
  type: string;
  id: string;
  before?: object;
  after?: object;
}

/** Adds to the activity feed, which moves the change token. */
export function recordAction({ store, session, now }: Change, action: string, { type, id, before, after }: Entity) {
  const data = (record?: object) => (record ? JSON.stringify(withoutEmpties(record)) : "");
  store.actions.append({
    id: freshId(store.actions, "al-"),
    session_id: session.id,
    action,
    entity_type: type,
    entity_id: id,
    timestamp: now,
    previous_data: data(before),
    new_data: data(after),
  });
}

export function activeApproval({ store }: View, issueId: string): StoredReview | undefined {
  return store.reviews.find({ issue_id: issueId, decision: "approved", superseded_at: null });
}

export function supersedeReviews(change: Change, issueId: string): void {
  for (const before of change.store.reviews.all({ issue_id: issueId, superseded_at: null })) {
    const after = { ...before, superseded_at: change.now };
    change.store.reviews.put(after);
    recordAction(change, "update", { type: "issue_reviews", id: after.id, before, after });
  }
}

/** Every change to an issue passes through here. */
export function saveIssue(change: Change, before: Issue, fields: Partial<Issue>, action = "update"): Issue {
  const after = { ...before, ...fields, updated_at: change.now };
  if (after.status === "open") after.implementer_session = null;
  if (voidsApproval(before, after)) supersedeReviews(change, after.id);
  change.store.issues.put(after);
  recordAction(change, action, { type: "issue", id: after.id, before, after });
  return after;
}

/** For changes beside the issue's own fields: its dependencies, files and work sessions. */
export function voidApproval(change: Change, issueId: string): void {
  if (!activeApproval(change, issueId)) return;
  supersedeReviews(change, issueId);
  saveIssue(change, getIssue(change, issueId), { reviewer_session: null, reviewed_at: null });
}

export function writeLog(change: Change, issueId: string, message: string, type = "progress", workSessionId = ""): Log {
  const log = {
    id: freshId(change.store.logs, "lg-"),
    issue_id: issueId,
    session_id: change.session.id,
    work_session_id: workSessionId,
    message,
    type,
    timestamp: timeOfEntry(change, issueId),
  };
  change.store.logs.put(log);
  recordAction(change, "create", { type: "logs", id: log.id, after: log });
  return log;
}
