import { z } from "zod";
import { TRANSITIONS } from "#shared/vocabulary.ts";
import { addDependency, removeDependency } from "#tracker/operations/dependencies.ts";
import { InvalidFields } from "#tracker/operations/failure.ts";
import { createIssue, deleteIssue, issueDetail, spell, updateIssue } from "#tracker/operations/issues.ts";
import { listIssues } from "#tracker/operations/listing.ts";
import { addComment, deleteComment } from "#tracker/operations/notes.ts";
import type { View } from "#tracker/operations/project.ts";
import { withoutEmpties } from "#tracker/operations/records.ts";
import { recordReview } from "#tracker/operations/reviews.ts";
import { moveIssue } from "#tracker/operations/transitions.ts";
import { includesClosed, listParameter, type Request, type Route, required, searchFilter } from "./route.ts";
import { actionableShape, approvalShape, issueShape, rowShaper, seconds, withSeconds } from "./shapes.ts";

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
  if (limit < 1 || limit > MAX_PAGE) {
    throw new InvalidFields([
      { field: "limit", rule: "range", value: limit, message: `limit must be between 1 and ${MAX_PAGE}` },
    ]);
  }
  if (offset < 0)
    throw new InvalidFields([{ field: "offset", rule: "min", value: offset, message: "offset must not be negative" }]);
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

const commentShape = <Row extends { created_at: string }>(comment: Row) => ({
  ...comment,
  created_at: seconds(comment.created_at),
});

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
    comments: comments.map(commentShape),
    latest_handoff: handoff ? withSeconds(handoff) : null,
    dependencies,
    // td's name for what waits for this issue.
    blocked_by: dependents,
  };
}

const transitionRoutes = TRANSITIONS.map(
  (transition): Route => ({
    method: "POST",
    path: `/v1/issues/:id/${transition}`,
    handle(change, { id, body }) {
      const { reason, reviewed_by: reviewedBy, self_review: selfReview } = body({ reason: text, ...ATTESTATION });
      const { issue, parents, unblocked, approval } = moveIssue(change, transition, id, {
        reason,
        reviewedBy,
        selfReview,
      });
      return {
        issue: approval?.earlier ? issueShape(issue) : actionableShape(change, issue),
        cascades: { parent_status_updates: parents.map(issueShape), auto_unblocked: unblocked.map(issueShape) },
        active_review: approval?.earlier ? approvalShape(approval.review) : undefined,
      };
    },
  }),
);

export const issueRoutes: Route[] = [
  { method: "GET", path: "/v1/issues", handle: list },
  { method: "GET", path: "/v1/issues/:id", handle: detail },
  {
    method: "POST",
    path: "/v1/issues",
    status: 201,
    handle: (change, { body }) => ({ issue: issueShape(createIssue(change, body(FIELDS))) }),
  },
  {
    method: "PATCH",
    path: "/v1/issues/:id",
    handle: (change, { id, body }) => ({ issue: actionableShape(change, updateIssue(change, id, body(FIELDS))) }),
  },
  {
    method: "DELETE",
    path: "/v1/issues/:id",
    handle(change, { id }) {
      deleteIssue(change, id);
      return { deleted: true };
    },
  },
  ...transitionRoutes,
  {
    method: "POST",
    path: "/v1/issues/:id/reviews",
    status: 201,
    handle(change, { id, body }) {
      const { summary, decision, reviewed_by, self_review } = body({ summary: text, decision: text, ...ATTESTATION });
      const attestation = { reason: summary, reviewedBy: reviewed_by, selfReview: self_review };
      const { issue, review } = recordReview(change, id, decision || "approved", attestation);

      return {
        issue: issueShape(issue),
        review: withoutEmpties(review),
        active_review: review.decision === "approved" ? approvalShape(review) : undefined,
      };
    },
  },
  {
    method: "POST",
    path: "/v1/issues/:id/comments",
    status: 201,
    handle: (change, { id, body }) => ({ comment: commentShape(addComment(change, id, body({ text }).text ?? "")) }),
  },
  {
    method: "DELETE",
    path: "/v1/issues/:id/comments/:part",
    handle(change, { id, part }) {
      deleteComment(change, id, part);
      return { deleted: true };
    },
  },
  {
    method: "POST",
    path: "/v1/issues/:id/dependencies",
    status: 201,
    handle: (change, { id, body }) => ({
      dependency: addDependency(change, id, required("depends_on", body({ depends_on: text }).depends_on)),
    }),
  },
  {
    method: "DELETE",
    path: "/v1/issues/:id/dependencies/:part",
    handle(change, { id, part }) {
      removeDependency(change, id, part);
      return { removed: true };
    },
  },
];
