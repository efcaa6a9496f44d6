import type { Handlers } from "#server/http/route.ts";
import { toDetail } from "#server/writes/issue-version.ts";
import { addComment, deleteComment } from "./comments.ts";
import { createIssue } from "./create.ts";
import { deleteIssue } from "./delete.ts";
import { addDependency, removeDependency } from "./dependencies.ts";
import { editIssue } from "./edit.ts";
import { setFocus } from "./focus.ts";
import { runQuery } from "./query.ts";
import { release } from "./release.ts";
import { search } from "./search.ts";
import { recordReview, transition } from "./transitions.ts";

export const issueRoutes = {
  "GET /projects/:project/search": ({ project, query }) => search(project.replica, query.q),
  "GET /projects/:project/query": ({ project, query }) => runQuery(project, query.q),
  "PUT /projects/:project/focus": ({ project, body }) => setFocus(project, body.id),
  "POST /projects/:project/issues": ({ project, body }) => createIssue(project, body),
  "GET /projects/:project/issues/:id": async ({ project, readIssue }) => toDetail(project, await readIssue()),
  "PATCH /projects/:project/issues/:id": ({ project, params, body }) => editIssue(project, params.id, body),
  "DELETE /projects/:project/issues/:id": ({ project, params, body }) => deleteIssue(project, params.id, body.seen),
  "POST /projects/:project/issues/:id/transitions/:name": ({ project, params, body }) =>
    transition(project, params.id, params.name, body),
  "POST /projects/:project/issues/:id/reviews": ({ project, params, body }) => recordReview(project, params.id, body),
  "POST /projects/:project/issues/:id/release": ({ project, params, body }) => release(project, params.id, body),
  "POST /projects/:project/issues/:id/comments": ({ project, params, body }) =>
    addComment(project, params.id, body.text),
  "DELETE /projects/:project/issues/:id/comments/:comment": ({ project, params }) =>
    deleteComment(project, params.id, params.comment),
  "PUT /projects/:project/issues/:id/dependencies/:target": ({ project, params, body }) =>
    addDependency(project, params.id, params.target, body),
  "DELETE /projects/:project/issues/:id/dependencies/:target": ({ project, params, body }) =>
    removeDependency(project, params.id, params.target, body),
} satisfies Partial<Handlers>;
