import type { Activity } from "#shared/td.ts";
import { type Filter, issuesWhere, listIssues, openBlockers } from "./listing.ts";
import { focusedIssue, reviewQueue } from "./overview.ts";
import type { View } from "./view.ts";

const ACTIVITY_LENGTH = 50;
const MINUTE = 60_000;

const ACTION_MESSAGES: Record<string, string> = {
  create: "created issue",
  update: "updated issue",
  delete: "deleted issue",
  restore: "restored issue",
  start: "started work",
  review: "submitted for review",
  approve: "approved",
  reject: "rejected",
  block: "marked as blocked",
  unblock: "unblocked",
  close: "closed",
  reopen: "reopened",
  add_dependency: "added dependency",
  remove_dependency: "removed dependency",
  link_file: "linked file",
};

const BLANK = { log_type: "", action: "", entity_type: "", previous_data: "", new_data: "" };

/** As in td, an action's `issue_id` is the id of whatever it acted on, and logs and comments also appear as actions. */
function activity({ store }: View) {
  const entries: Activity[] = [
    ...store.logs.newest(ACTIVITY_LENGTH).map(({ id, type, work_session_id, ...log }) => ({
      ...BLANK,
      ...log,
      type: "log",
      log_type: type,
      entity_id: id,
    })),
    ...store.comments.last(ACTIVITY_LENGTH).map(({ id, text, created_at, ...comment }) => ({
      ...BLANK,
      ...comment,
      type: "comment",
      message: text,
      timestamp: created_at,
      entity_id: id,
    })),
    ...store.actions.last(ACTIVITY_LENGTH).map(({ id, ...action }) => {
      const message = ACTION_MESSAGES[action.action] ?? action.action;
      return { ...BLANK, ...action, type: "action", message, issue_id: action.entity_id, entity_id: id };
    }),
  ];
  const newest = entries.sort((a, b) => Date.parse(b.timestamp) - Date.parse(a.timestamp)).slice(0, ACTIVITY_LENGTH);
  const named = store.issues.among(
    "id",
    newest.map((entry) => entry.issue_id),
  );
  return newest.map((entry) => ({ ...entry, issue_title: named.find(({ id }) => id === entry.issue_id)?.title ?? "" }));
}

function taskList(view: View, filter: Filter, withClosed: boolean) {
  const inStatus = (status: string) => listIssues(view, { ...filter, statuses: [status] }).issues;
  const { waiting: reviewable } = reviewQueue(view, filter);
  const rework = new Set(view.store.rework.all().map((entry) => entry.issue_id));
  const [open, inProgress] = [inStatus("open"), inStatus("in_progress")];
  const waiting = openBlockers(view, open);
  return {
    reviewable,
    needs_rework: inProgress.filter(({ id }) => rework.has(id)),
    in_progress: inProgress.filter(({ id }) => !rework.has(id)),
    ready: open.filter(({ id }) => !waiting.has(id)),
    // td sorts these for a session of its own, which is involved in nothing.
    pending_review: [],
    blocked: [...inStatus("blocked"), ...open.filter(({ id }) => waiting.has(id))],
    closed: withClosed ? inStatus("closed") : [],
  };
}

/** The filter applies to the task list only. */
export function monitor(view: View, filter: Filter, withClosed: boolean) {
  const ago = (minutes: number) => new Date(Date.parse(view.now) - minutes * MINUTE);
  const handoffs = view.store.handoffs.since(ago(24 * 60), 10);
  return {
    focused: focusedIssue(view),
    inProgress: issuesWhere(view, "is(in_progress)"),
    tasks: taskList(view, filter, withClosed),
    activity: activity(view),
    handoffs: handoffs.map(({ issue_id, session_id, timestamp }) => ({ issue_id, session_id, timestamp })),
    activeSessions: view.store.logs.authorsSince(ago(5)),
  };
}

export const changeToken = ({ store }: View) => store.actions.token();
export const allLabels = ({ store }: View) => store.issues.labels();
