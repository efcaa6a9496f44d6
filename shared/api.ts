import { z } from "zod";
import type { BoardContents, BoardOrder } from "./boards.ts";
import type { ContextHit, ContextReport, ContextText, CurrentHandoffs } from "./context.ts";
import type { Timeline } from "./events.ts";
import * as input from "./inputs.ts";
import type { Difference, IssueVersion } from "./issue-version.ts";
import type { Proof } from "./proof.ts";
import type { ProjectInfo } from "./protocol.ts";
import type { Candidates, Diff, ReviewData, Unlanded } from "./review.ts";
import type { SaveResult } from "./stored.ts";
import type { Board, IssueDetail } from "./td.ts";
import { TRANSITIONS } from "./vocabulary.ts";

/** Only names a type: the server's own replies are not parsed. */
const reply = z.custom;
const empty = reply<Empty>();
const written = reply<WriteResult>();

/**
 * The dashboard's HTTP API, under `/api`. Handlers and the page take their types from this table; the page imports
 * nothing else of it. `:project` must be on the dashboard, and any other part of a path an id, unless `params` has it.
 *
 * Every request but the first carries `Authorization: Bearer TOKEN` (see proof.ts). A write also carries an
 * `Idempotency-Key`: repeating a key repeats the first answer, never the write. What became of a write that got no
 * answer is asked at its `outcomePath`, with the same key and body. Its changes go out on the socket before its answer.
 */
export const API = {
  "GET /proof": { query: input.challenge, reply: reply<Proof>() },
  /** Also takes, once, the ticket that the browser was opened with. */
  "GET /key": { reply: reply<{ key: string }>() },
  /** For a second start, which opens the browser on this dashboard. */
  "POST /tickets": { reply: reply<{ ticket: string; version: string }>() },
  "GET /about": { reply: reply<About>() },
  /** The user's drafts, marks and settings. It may be repeated, and so needs no key. Tabs read them from the socket. */
  "PUT /values": { body: input.valueChanges, reply: reply<SaveResult>() },

  /** A folder with both trackers adds two projects; the answer is the first. */
  "POST /projects": { body: input.folder, reply: reply<ProjectInfo>() },
  "PATCH /projects/:project": { body: input.projectName, reply: empty },
  /** The project may be gone by the time that the outcome is asked for. */
  "DELETE /projects/:project": { params: z.object({ project: z.string() }), reply: empty },
  "POST /projects/:project/retry": { reply: empty },

  "GET /projects/:project/search": { query: input.search, reply: reply<SearchHit[]>() },
  "GET /projects/:project/query": { query: input.search, reply: reply<QueryResult>() },
  "PUT /projects/:project/focus": { body: input.focus, reply: empty },
  "POST /projects/:project/issues": { body: input.newIssue, reply: reply<CreateResult>() },
  "GET /projects/:project/issues/:id": { reply: reply<Detail>() },
  "PATCH /projects/:project/issues/:id": { body: input.edit, reply: reply<EditResult>() },
  "DELETE /projects/:project/issues/:id": { body: input.deletion, reply: written },
  "POST /projects/:project/issues/:id/transitions/:name": {
    params: z.object({ name: z.enum(TRANSITIONS) }),
    body: input.transition,
    reply: written,
  },
  "POST /projects/:project/issues/:id/reviews": { body: input.review, reply: written },
  "POST /projects/:project/issues/:id/release": { body: input.release, reply: written },
  "POST /projects/:project/issues/:id/comments": { body: input.comment, reply: written },
  "DELETE /projects/:project/issues/:id/comments/:comment": { reply: written },
  "PUT /projects/:project/issues/:id/dependencies/:target": { body: input.consent, reply: written },
  "DELETE /projects/:project/issues/:id/dependencies/:target": { body: input.consent, reply: written },

  "POST /projects/:project/issues/:id/answers": { body: input.answers, reply: written },

  "GET /projects/:project/issues/:id/review": { reply: reply<ReviewData>() },
  "GET /projects/:project/issues/:id/diff": { query: input.versions, reply: reply<Diff>() },
  /** A whole file, by the hash of its content. Null once git has dropped it, or if it is too large. */
  "GET /projects/:project/issues/:id/blob": { query: input.blob, reply: reply<{ content: string | null }>() },
  "POST /projects/:project/issues/:id/resolutions": { body: input.resolution, reply: written },
  "GET /projects/:project/issues/:id/candidates": { reply: reply<Candidates>() },
  /** With no choice, the code is found by its signs again. */
  "PUT /projects/:project/issues/:id/code": { body: input.codeChoice, reply: empty },
  "GET /projects/:project/issues/:id/resume": { reply: reply<{ text: string }>() },
  "GET /projects/:project/code-versions": { query: input.issueIds, reply: reply<Record<string, string>>() },
  "GET /projects/:project/unlanded": { reply: reply<Unlanded[]>() },

  "POST /projects/:project/boards": { body: input.board, reply: reply<Board>() },
  "GET /projects/:project/boards/:board": { reply: reply<BoardContents>() },
  "PATCH /projects/:project/boards/:board": { body: input.boardEdit, reply: reply<Board>() },
  "DELETE /projects/:project/boards/:board": { reply: empty },
  "PUT /projects/:project/boards/:board/pins/:id": { body: input.pin, reply: reply<BoardOrder>() },
  "DELETE /projects/:project/boards/:board/pins/:id": { reply: reply<BoardOrder>() },

  "GET /projects/:project/context": { reply: reply<ContextReport>() },
  "GET /projects/:project/context/file": { query: input.contextFile, reply: reply<ContextText>() },
  "GET /projects/:project/context/search": { query: input.contextSearch, reply: reply<ContextHit[]>() },
  "GET /projects/:project/context/handoffs": { reply: reply<CurrentHandoffs>() },
} satisfies Record<`${"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} /${string}`, Declaration>;

export interface Declaration {
  params?: z.ZodObject;
  query?: z.ZodObject;
  body?: z.ZodType;
  reply: z.ZodType;
}

type Api = typeof API;
export type Route = keyof Api;
export type ReadRoute = Extract<Route, `GET ${string}`>;
export type WriteRoute = Exclude<Route, ReadRoute>;
export type Reply<R extends Route> = z.output<Api[R]["reply"]>;

type NamesIn<Path> = Path extends `${string}:${infer Rest}`
  ? Rest extends `${infer Name}/${infer Tail}`
    ? Name | NamesIn<Tail>
    : Rest
  : never;
type Ids<R> = R extends `${string}:${string}` ? { params: Record<NamesIn<R>, string> } : unknown;
type Parts<R extends Route> = Exclude<keyof Api[R], "reply">;

/** A route's `params`, `query` and `body`, as the page sends them and as its handler gets them. */
export type Input<R extends Route> = {
  [Each in Route]: Ids<Each> & { [Part in Parts<Each>]: z.input<Api[Each][Part]> };
}[R];
export type Parsed<R extends Route> = Ids<R> & { [Part in Parts<R>]: z.output<Api[R][Part]> };

export type Empty = Record<string, never>;

/** Read from td for this request. Deleted issues have one too, with `issue.deleted_at` set. */
export interface Detail extends Pick<IssueDetail, "issue" | "dependencies" | "blocked_by">, Timeline {
  seen: IssueVersion;
}

export interface WriteResult {
  detail: Detail;
  /** Other issues that td moved as a consequence. */
  cascades: Array<{ id: string; title: string; status: string }>;
}

export interface EditResult extends WriteResult {
  /** Takes back what really changed, if anything did. */
  undo: input.EditRequest | null;
  /** `IssueVersion.text` just before the edit, and with this edit alone applied. */
  text: { before?: string; after?: string };
}

export interface CreateResult {
  id: string;
  /** What could not be stored, although the issue exists. */
  warning?: string;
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
  /** The issue is no longer what the user saw. */
  | "changed"
  /** The write would void a recorded approval, and the user has not agreed to that. */
  | "voids_approval"
  /** The tracker cannot be reached. */
  | "offline"
  /** The write has several steps, and only the first were saved. The message says which. */
  | "partly_saved"
  /** The tracker stopped answering mid-write, and reading again did not settle it. */
  | "unknown_outcome"
  | "internal";

export interface ErrorReply {
  error: {
    code: ErrorCode;
    /** The cause, in sentences. */
    message: string;
    /** Set when a write was in order and yet not made, which its cause alone does not tell. */
    nothingSaved?: true;
    differences?: Difference[];
  };
}
