import type { Issue } from "#shared/td.ts";
import { criticalPath } from "#tracker/rules/critical-path.ts";
import { mayReview, recordsReviews } from "#tracker/rules/gate.ts";
import { Refusal } from "#tracker/rules/refusal.ts";
import { type Filter, issuesWhere, listIssues } from "./listing.ts";
import { byIssue, byPriority, childrenOf, idsOf } from "./records.ts";
import { predecessors } from "./sessions.ts";
import type { View } from "./view.ts";

export const readyIssues = (view: View, limit?: number) => issuesWhere(view, "is(open) is_ready()", { limit });
export const focusedIssue = ({ store, session }: View) => store.issues.find({ id: session.focus ?? "" });

/** The issues in review, by what the caller can do about them. */
export function reviewQueue(view: View, filter: Filter = {}) {
  const { store, session, config, caller } = view;
  const all = listIssues(view, { ...filter, statuses: ["in_review"] }).issues;
  const ids = idsOf(all);
  const histories = byIssue(store.involvement.among("issue_id", ids));
  const reviews = recordsReviews(config.policy) ? store.reviews.among("issue_id", ids) : [];
  const approvedIds = new Set(
    reviews.flatMap((review) => (review.decision === "approved" && !review.superseded_at ? review.issue_id : [])),
  );
  const asked = { session: session.id, policy: config.policy, door: caller.door };
  // Agents are not asked to review what nobody implemented, such as an epic that followed its children.
  const isOffered = (issue: Issue) =>
    issue.implementer_session !== null && mayReview({ ...asked, issue, history: histories.get(issue.id) ?? [] });
  const approved = all.filter((issue) => approvedIds.has(issue.id));
  const waiting = all.filter((issue) => !approvedIds.has(issue.id));
  return {
    all,
    waiting,
    approved,
    closable: approved.filter(isOffered),
    reviewable: waiting.filter(isOffered),
    forOthers: waiting.filter((issue) => !isOffered(issue)),
  };
}

/** The caller's work in progress, and that which its earlier sessions left. */
export function workInProgress(view: View) {
  const heldBy = (sessions: string[]) =>
    byPriority(view.store.issues.among("implementer_session", sessions, { status: "in_progress", deleted_at: null }));
  return { own: heldBy([view.session.id]), inherited: heldBy(predecessors(view)) };
}

/** What `show` means when it is given no id. */
export function obviousIssue(view: View): Issue {
  const focused = focusedIssue(view);
  if (focused) return focused;
  const inProgress = issuesWhere(view, "is(in_progress)", { limit: 2 });
  const [only, another] = inProgress.length > 0 ? inProgress : issuesWhere(view, "is(in_review)", { limit: 2 });
  if (!only || another) throw new Refusal("invalid", "which issue? None is in focus", "show <id>");
  return only;
}

export interface Tree extends Pick<Issue, "id" | "title" | "status" | "type" | "priority"> {
  children: Tree[];
}

export function treeOf(view: View, issue: Issue, depth: number, seen = new Set<string>()): Tree {
  const { id, title, status, type, priority } = issue;
  seen.add(id);
  const children = depth > 0 ? childrenOf(view, id).filter((child) => !seen.has(child.id)) : [];
  return { id, title, status, type, priority, children: children.map((child) => treeOf(view, child, depth - 1, seen)) };
}

export function orderOfWork(view: View) {
  return criticalPath(issuesWhere(view, "type != epic", { hideClosed: true }), view.store.dependencies.all());
}

/** Counts that are zero are absent. */
export function countIssues({ store }: View) {
  const tallies = store.issues.tallies();
  const by = (field: "status" | "type" | "priority") => {
    const counts = new Map<string, number>();
    for (const tally of tallies) counts.set(tally[field], (counts.get(tally[field]) ?? 0) + tally.count);
    return Object.fromEntries(counts);
  };
  const sum = (field: "count" | "points") => tallies.reduce((total, tally) => total + tally[field], 0);
  return {
    total: sum("count"),
    by_status: by("status"),
    by_type: by("type"),
    by_priority: by("priority"),
    total_points: sum("points"),
  };
}

export function statistics(view: View) {
  const { store } = view;
  const counts = countIssues(view);
  const share = (part = 0) => (counts.total > 0 ? part / counts.total : 0);
  const first = (tdq: string) => issuesWhere(view, tdq, { limit: 1 })[0];
  const count = (tdq: string) => listIssues(view, { tdq, limit: 0 }).total;
  return {
    notable: {
      oldest_open: first("is(open) sort:created"),
      newest_task: first("sort:-created"),
      last_closed: first("is(closed) has(closed) sort:-closed"),
    },
    ...counts,
    created_today: count("created = today"),
    created_this_week: count("created >= -7d"),
    avg_points_per_task: share(counts.total_points),
    completion_rate: share(counts.by_status.closed),
    total_logs: store.logs.count(),
    total_handoffs: store.handoffs.count(),
    most_active_session: store.logs.busiestAuthor() ?? "",
  };
}
