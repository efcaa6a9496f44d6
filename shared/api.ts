import { z } from "zod";
import { ANSWER_ROUTES } from "./inbox.ts";
import type { Difference, Seen } from "./seen.ts";
import type { IssueDetail } from "./td.ts";

/**
 * The dashboard's HTTP API. Every request carries `Authorization: Bearer TOKEN` (see proof.ts). A write also carries
 * an `Idempotency-Key`: repeating a key repeats the first answer, never the write. What became of a write that got no
 * answer is asked at its `outcomePath`, with the same key and body.
 * `…` stands for `/api/projects/:project`.
 *
 *   GET    /api/proof?challenge=TEXT         → Proof; the one route that needs no token
 *   GET    /api/key                          → { key }; also takes, once, the ticket that the browser was opened with
 *   POST   /api/tickets                      → { ticket, version }
 *   GET    /api/about                        → About
 *   POST   /api/projects                     AddProject → ProjectInfo
 *   PATCH  …                                 RenameProject → {}
 *   DELETE …                                 → {}
 *   POST   …/retry                           → {}
 *   GET    …/search?q=WORDS                  → SearchHit[]
 *   GET    …/query?q=TDQ                     → QueryResult
 *   POST   …/boards                          BoardFields → Board
 *   GET    …/boards/:board                   → BoardContents
 *   PATCH  …/boards/:board                   BoardEdit → Board
 *   DELETE …/boards/:board                   → {}
 *   PUT    …/boards/:board/pins/:id          { after } → BoardOrder
 *   DELETE …/boards/:board/pins/:id          → BoardOrder
 *   GET    …/issues/:id                      → Detail
 *   POST   …/issues/:id/transitions/:name    TransitionRequest → WriteResult
 *   POST   …/issues/:id/reviews              ReviewRequest → WriteResult
 *   POST   …/issues/:id/release              ReleaseRequest → WriteResult
 *   GET    …/issues/:id/dossier              → Dossier (see review.ts)
 *   GET    …/issues/:id/uncommitted          → Uncommitted
 *   GET    …/diff?commits=HASH,HASH          → Diff
 *   GET    …/issues/:id/resume               → { text }
 *   POST   …/issues/:id/answers              AnswerRequest → WriteResult
 *   POST   …/issues/:id/comments             CommentRequest → WriteResult
 *   DELETE …/issues/:id/comments/:comment    → WriteResult
 *   POST   …/issues                          NewIssue → CreateResult; these shapes are in edits.ts
 *   PATCH  …/issues/:id                      EditRequest → EditResult
 *   DELETE …/issues/:id                      { seen } → WriteResult
 *   PUT    …/issues/:id/dependencies/:target Consent → WriteResult; DELETE takes it away
 *   PUT    …/focus                           { id } → {}
 *
 * A write's changes go out on the socket before it is answered.
 */

export const addProjectSchema = z.object({ path: z.string().trim().min(1) });
export const renameProjectSchema = z.object({ name: z.string().trim().min(1).max(80) });

export const seenSchema = z.object({
  status: z.string(),
  holder: z.string().optional(),
  handoff: z.string().optional(),
  log: z.string().optional(),
  comments: z.string().optional(),
  text: z.string().optional(),
  commits: z.string().optional(),
}) satisfies z.ZodType<Seen>;

const verdictSchema = z.object({
  seen: seenSchema,
  reviewed_by: z.string().optional(),
  self_review: z.boolean().optional(),
});

/** A rejection's reason is sent bare; the server adds the prefix that agents look for. */
export const transitionRequestSchema = verdictSchema.extend({ reason: z.string().optional() });
/** A review that is recorded without moving the issue. */
export const reviewRequestSchema = verdictSchema.extend({
  decision: z.enum(["approved", "changes_requested"]),
  summary: z.string(),
});
/** `holder` is the session that the user saw holding the issue. */
export const releaseRequestSchema = z.object({
  holder: z.string().nullable(),
  reason: z.string().max(10_000).optional(),
});
export const answerRequestSchema = z.object({
  seen: seenSchema,
  route: z.enum(ANSWER_ROUTES),
  answers: z.array(z.object({ question: z.string(), answer: z.string().trim().min(1) })).min(1),
  /** The user has been told that a new description voids the recorded approval. */
  voidsApproval: z.boolean().optional(),
});
export const commentRequestSchema = z.object({ text: z.string() });

export type TransitionRequest = z.infer<typeof transitionRequestSchema>;
export type ReleaseRequest = z.infer<typeof releaseRequestSchema>;
export type AnswerRequest = z.infer<typeof answerRequestSchema>;
export type ReviewRequest = z.infer<typeof reviewRequestSchema>;

/** Read from td for this request. Deleted issues have one too, with `issue.deleted_at` set. */
export interface Detail extends IssueDetail {
  seen: Seen;
}

export interface WriteResult {
  detail: Detail;
  /** Other issues that td moved as a consequence. */
  cascades: Array<{ id: string; title: string; status: string }>;
}

/** An issue in which every word occurs, at least one of them outside its id, title and labels. */
export interface SearchHit {
  id: string;
  field: "description" | "acceptance" | "log" | "handoff";
  /** A line's worth of text around the match. */
  excerpt: string;
}

export interface QueryResult {
  /** In td's order, closed issues included. */
  ids: string[];
  /** What each of them was sorted by, if the query names an order. */
  sortValues?: Array<string | number>;
  /** td scans only its first 10,000 issues. */
  incomplete: boolean;
}

/** What a bug report needs, beyond what the socket has told the page. It holds no secret. */
export interface About {
  version: string;
  node: string;
  system: string;
  settings: string;
  /** By project id. `server` is its `td serve`, and whether this dashboard started it. */
  backends: Record<string, { version?: string; server?: { pid: number; ours: boolean } }>;
}

export type ErrorCode =
  | "unauthorized"
  | "forbidden"
  | "invalid"
  | "not_found"
  | "too_large"
  /** td said no; the message is td's own. */
  | "refused"
  /** The issue is no longer what the user saw. Nothing was written. */
  | "changed"
  /** The write would void a recorded approval, and the user has not agreed to that. Nothing was written. */
  | "voids_approval"
  /** The tracker cannot be reached. Nothing was written. */
  | "offline"
  /** The write has several steps, and only the first were saved. The message says which. */
  | "partly_saved"
  /** The tracker stopped answering mid-write, and reading again did not settle it. */
  | "unknown_outcome"
  | "internal";

export interface ErrorReply {
  error: { code: ErrorCode; message: string; differences?: Difference[] };
}
