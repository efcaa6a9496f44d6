import { z } from "zod";
import { TRANSITIONS } from "#shared/vocabulary.ts";
import { addDependency, removeDependency } from "#tracker/operations/dependencies.ts";
import { invalidField, requireText } from "#tracker/operations/failure.ts";
import { createIssue, deleteIssue, issueDetail, spell, updateIssue } from "#tracker/operations/issues.ts";
import { listIssues } from "#tracker/operations/listing.ts";
import { addComment, deleteComment } from "#tracker/operations/notes.ts";
import { withoutEmpties } from "#tracker/operations/records.ts";
import { recordReview } from "#tracker/operations/reviews.ts";
import { moveIssue } from "#tracker/operations/transitions.ts";
import type { View } from "#tracker/operations/view.ts";
import {
  create,
  get,
  includesClosed,
  listParameter,
  patch,
  post,
  type Request,
  remove,
  searchFilter,
} from "./route.ts";
import { actionableShape, approvalShape, rowShaper, withSeconds } from "./shapes.ts";

const text = z.string();
const FIELDS = {
  title: text,
  description: text,
  acceptance: text,
  type: text,
  priority: text,
  points: z.int(),
  labels: z.array(text),
  parent_id: text,
  sprint: text,
  minor: z.boolean(),
  defer_until: text,
  due_date: text,
};
const ATTESTATION = { reviewed_by: text, self_review: z.boolean() };
const SORTS = ["priority", "created", "updated", "id", "title", "status", "type", "points"];
const MAX_PAGE = 1000;

function pageOf(query: URLSearchParams) {
  const number = (name: string, fallback: number) =>
    /^-?\d+$/.test(query.get(name) ?? "") ? Number(query.get(name)) : fallback;
  const [limit, offset] = [number("limit", 200), number("offset", 0)];
  if (limit < 1 || limit > MAX_PAGE) throw invalidField("limit", "range", `limit must be 1 to ${MAX_PAGE}`, limit);
  if (offset < 0) throw invalidField("offset", "min", "offset must not be negative", offset);
  return { limit, offset };
}

function sortOf(query: URLSearchParams): string {
  const field = SORTS.find((known) => known === query.get("sort")) ?? "priority";
  const order = query.get("order") ?? (field === "created" || field === "updated" ? "desc" : "asc");
  return order === "desc" ? `-${field}` : field;
}

function list(view: View, { query }: Request) {
  const page = pageOf(query);
  // As in td, values that mean nothing are dropped.
  const words = (kind: "status" | "type" | "priority") =>
    listParameter(query, kind).flatMap((word) => spell(kind, word) ?? []);
  const statuses = words("status");
  const { issues, total } = listIssues(view, {
    ...searchFilter(view, query),
    ...page,
    statuses,
    types: words("type"),
    priorities: words("priority"),
    labels: listParameter(query, "labels"),
    epic: query.get("epic") ?? undefined,
    hideClosed: statuses.length === 0 && !includesClosed(query),
    sort: sortOf(query),
  });
  return { issues: issues.map(rowShaper(view, issues)), total, ...page, has_more: page.offset + page.limit < total };
}

function detail(view: View, { id, query }: Request) {
  const { issue, logs, comments, handoff, dependencies, dependents, reviews, approval } = issueDetail(view, id);
  const withReviews = listParameter(query, "with").includes("reviews") && reviews.length > 0;
  return {
    issue: {
      ...actionableShape(view, issue),
      active_review: approval && approvalShape(approval),
      reviews: withReviews ? reviews.map(withoutEmpties) : undefined,
    },
    logs: logs.map(withSeconds),
    comments: comments.map(withSeconds),
    latest_handoff: handoff ? withSeconds(handoff) : null,
    dependencies,
    // td's name for what waits for this issue.
    blocked_by: dependents,
  };
}

const transitionRoutes = TRANSITIONS.map((transition) =>
  post(`/v1/issues/:id/${transition}`, (change, { id, body }) => {
    const { reason, reviewed_by: reviewedBy, self_review: selfReview } = body({ reason: text, ...ATTESTATION });
    const input = { reason, reviewedBy, selfReview };
    const { issue, parents, unblocked, approval } = moveIssue(change, transition, id, input);
    return {
      issue: approval?.earlier ? withSeconds(issue) : actionableShape(change, issue),
      cascades: { parent_status_updates: parents.map(withSeconds), auto_unblocked: unblocked.map(withSeconds) },
      active_review: approval?.earlier ? approvalShape(approval.review) : undefined,
    };
  }),
);

export const issueRoutes = [
  get("/v1/issues", list),
  get("/v1/issues/:id", detail),
  create("/v1/issues", (change, { body }) => ({ issue: withSeconds(createIssue(change, body(FIELDS))) })),
  patch("/v1/issues/:id", (change, { id, body }) => ({
    issue: actionableShape(change, updateIssue(change, id, body(FIELDS))),
  })),
  remove("/v1/issues/:id", (change, { id }) => {
    deleteIssue(change, id);
    return { deleted: true };
  }),
  ...transitionRoutes,
  create("/v1/issues/:id/reviews", (change, { id, body }) => {
    const { summary, decision, reviewed_by, self_review } = body({ summary: text, decision: text, ...ATTESTATION });
    const attestation = { reason: summary, reviewedBy: reviewed_by, selfReview: self_review };
    const { issue, review } = recordReview(change, id, decision || "approved", attestation);

    return {
      issue: withSeconds(issue),
      review: withoutEmpties(review),
      active_review: review.decision === "approved" ? approvalShape(review) : undefined,
    };
  }),
  create("/v1/issues/:id/comments", (change, { id, body }) => ({
    comment: withSeconds(addComment(change, id, body({ text }).text ?? "")),
  })),
  remove("/v1/issues/:id/comments/:part", (change, { id, part }) => {
    deleteComment(change, id, part);
    return { deleted: true };
  }),
  create("/v1/issues/:id/dependencies", (change, { id, body }) => ({
    dependency: addDependency(change, id, requireText("depends_on", body({ depends_on: text }).depends_on)),
  })),
  remove("/v1/issues/:id/dependencies/:part", (change, { id, part }) => {
    removeDependency(change, id, part);
    return { removed: true };
  }),
];
