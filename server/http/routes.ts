import type { Route } from "./call.ts";
import * as about from "./routes/about.ts";
import * as boards from "./routes/boards.ts";
import * as comments from "./routes/comments.ts";
import * as context from "./routes/context.ts";
import * as edits from "./routes/edits.ts";
import * as issues from "./routes/issues.ts";
import * as keys from "./routes/keys.ts";
import * as projects from "./routes/projects.ts";
import * as release from "./routes/release.ts";
import * as review from "./routes/review.ts";
import * as search from "./routes/search.ts";

const PROJECT = "/api/projects/:project";
const BOARD = `${PROJECT}/boards/:board`;
const ISSUE = `${PROJECT}/issues/:id`;

/** The shapes are in shared/api.ts. */
export const ROUTES: Route[] = [
  ["GET", "/api/key", keys.show],
  ["POST", "/api/tickets", keys.issueTicket],
  ["GET", "/api/about", about.show],

  ["POST", "/api/projects", projects.add],
  ["PATCH", PROJECT, projects.rename],
  ["DELETE", PROJECT, projects.remove],
  ["POST", `${PROJECT}/retry`, projects.retry],

  ["GET", `${PROJECT}/search`, search.byWords],
  ["GET", `${PROJECT}/query`, search.byQuery],

  ["GET", `${PROJECT}/context`, context.report],
  ["GET", `${PROJECT}/context/file`, context.file],
  ["GET", `${PROJECT}/context/search`, context.search],
  ["GET", `${PROJECT}/context/handoffs`, context.handoffs],

  ["POST", `${PROJECT}/boards`, boards.create],
  ["GET", BOARD, boards.show],
  ["PATCH", BOARD, boards.edit],
  ["DELETE", BOARD, boards.remove],
  ["PUT", `${BOARD}/pins/:id`, boards.pin],
  ["DELETE", `${BOARD}/pins/:id`, boards.unpin],

  ["GET", ISSUE, issues.show],
  ["POST", `${ISSUE}/transitions/:name`, issues.move],
  ["POST", `${ISSUE}/reviews`, issues.review],
  ["POST", `${ISSUE}/release`, release.create],
  ["POST", `${ISSUE}/comments`, comments.add],
  ["DELETE", `${ISSUE}/comments/:comment`, comments.remove],

  ["POST", `${PROJECT}/issues`, edits.create],
  ["PATCH", ISSUE, edits.edit],
  ["DELETE", ISSUE, edits.remove],
  ["PUT", `${ISSUE}/dependencies/:target`, edits.link],
  ["DELETE", `${ISSUE}/dependencies/:target`, edits.unlink],
  ["PUT", `${PROJECT}/focus`, edits.focus],

  ["GET", `${ISSUE}/dossier`, review.dossier],
  ["GET", `${ISSUE}/uncommitted`, review.uncommitted],
  ["GET", `${PROJECT}/diff`, review.diff],
  ["GET", `${ISSUE}/resume`, review.resume],
  ["POST", `${ISSUE}/answers`, review.answer],
];
