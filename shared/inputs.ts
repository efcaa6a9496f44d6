import { z } from "zod";
import { fieldsOf, type Values } from "./edits.ts";
import { ANSWER_ROUTES } from "./inbox.ts";
import type { IssueVersion } from "./issue-version.ts";
import { type CodeChoice, MAX_COMMITS } from "./review.ts";
import { MAX_CHANGES_AT_ONCE, type ValueChange } from "./stored.ts";
import { MAX_REMARKS, type Remark } from "./threads.ts";

/** What the routes of api.ts take. The page imports only the types, so that it does not bundle zod. */

const seen = z.object({
  status: z.string(),
  holder: z.string().optional(),
  handoff: z.string().optional(),
  log: z.string().optional(),
  comments: z.string().optional(),
  text: z.string().optional(),
  code: z.string().optional(),
}) satisfies z.ZodType<IssueVersion>;

const clearable = z
  .string()
  .nullable()
  .transform((value) => value || null);

/** Which values are allowed is for td to say. Strict, so that a status is refused and not just ignored. */
const values = z
  .strictObject({
    title: z.string(),
    description: z.string(),
    acceptance: z.string(),
    type: z.string(),
    priority: z.string(),
    points: z.int(),
    parent_id: clearable,
    sprint: z.string(),
    minor: z.boolean(),
    due_date: clearable,
    defer_until: clearable,
  } satisfies Record<keyof Values, z.ZodType>)
  .partial();

const labels = z.array(z.string().regex(/^[^,]+$/, "td cannot store a label that is empty or holds a comma."));

/** The user knows that a recorded approval will be lost. Without it, such a write answers `voids_approval`. */
export const consent = z.object({ voidApproval: z.boolean().optional() });
export type Consent = z.input<typeof consent>;

export const newIssue = values.extend({ title: z.string(), labels: labels.optional() });
export type NewIssue = z.input<typeof newIssue>;

export const edit = consent
  .extend({
    set: values.default({}),
    /** What the user saw in each field of `set`. If td now holds something else, nothing is saved. */
    was: values.default({}),
    /** For an edit that a move is to follow: what that move depends on. */
    seen: seen.optional(),
    addLabels: labels.optional(),
    removeLabels: z.array(z.string()).optional(),
  })
  .refine(({ set, was }) => fieldsOf(set).every((field) => field in was), "Each field in `set` needs one in `was`.");
export type EditRequest = z.output<typeof edit>;

export const deletion = z.object({ seen });
export const focus = z.object({ id: clearable });
export const comment = z.object({ text: z.string() });

const threadNumber = z.int().min(1).max(9999);
const lineNumber = z.int().min(0).max(99_999_999);
const stamp = z.string().regex(/^[0-9a-f]{0,64}$/);
const remark = z.object({
  number: threadNumber,
  anchor: z.object({
    path: z.string(),
    from: lineNumber,
    to: lineNumber,
    removed: z.boolean(),
    quote: z.array(z.string().regex(/^[^\n]*$/)),
    blob: stamp,
    digest: stamp,
  }),
  text: z.string().trim().min(1),
  again: z.boolean(),
}) satisfies z.ZodType<Remark>;

/** `stillOpen` are the earlier threads that are neither resolved nor sent again. */
const remarks = z.object({
  remarks: z.array(remark).max(MAX_REMARKS).optional(),
  stillOpen: z.array(threadNumber).optional(),
});
export type Remarks = z.input<typeof remarks>;

/** `followUp` is the issue that the remark has become. */
export const resolution = z.object({
  number: threadNumber,
  resolved: z.boolean(),
  followUp: z
    .string()
    .regex(/^[\w.-]+$/)
    .optional(),
});
export type Resolution = z.input<typeof resolution>;

const verdict = remarks.extend({
  seen,
  reviewed_by: z.string().trim().optional(),
  self_review: z.boolean().optional(),
});

/** A rejection's reason is sent bare; the server adds the prefix that agents look for. */
export const transition = verdict.extend({ reason: z.string().optional() });
export type TransitionRequest = z.input<typeof transition>;

/** A review that is recorded without moving the issue. */
export const review = verdict.extend({ decision: z.enum(["approved", "changes_requested"]), summary: z.string() });
export type ReviewRequest = z.input<typeof review>;

/** `holder` is the session that the user saw holding the issue. */
export const release = z.object({ holder: z.string().nullable(), reason: z.string().max(10_000).optional() });
export type ReleaseRequest = z.input<typeof release>;

export const answers = consent.extend({
  ...remarks.shape,
  seen,
  route: z.enum(ANSWER_ROUTES),
  answers: z.array(z.object({ question: z.string(), answer: z.string().trim().min(1) })).min(1),
});
export type AnswerRequest = z.input<typeof answers>;

export const board = z.object({ name: z.string().trim().min(1).max(200), query: z.string().trim().max(4000) });
export const boardEdit = z.object({
  set: board.partial(),
  /** What the user saw. If td now holds something else in a field of `set`, nothing is saved. */
  was: z.object({ name: z.string(), query: z.string() }),
});
export type BoardEdit = z.input<typeof boardEdit>;
export const pin = z.object({ after: z.string().min(1).nullable() });

export const folder = z.object({ path: z.string().trim().min(1) });
export const projectName = z.object({ name: z.string().trim().min(1).max(80) });
export const challenge = z.object({ challenge: z.string().max(100) });
export const search = z.object({ q: z.string().max(4000) });
export const contextSearch = z.object({ q: z.string().max(1000) });
export const contextFile = z.object({ path: z.string() });

export const issueIds = z.object({ ids: z.string().transform((list) => list.split(",")) });

const HASH = "(?:[0-9a-f]{40}|[0-9a-f]{64})";
const version = z.string().regex(new RegExp(`^(?:${HASH}\\.\\.${HASH}(?:,|$))*$`), "That is no version of any code.");
/** With `since`, what was done to the work between the two. */
export const versions = z.object({ version, since: version.optional(), whitespace: z.literal("ignore").optional() });
export const blob = z.object({ hash: z.string().regex(/^[0-9a-f]{10,64}$/), as: z.enum(["utf8", "base64"]) });

const hash = z.string().regex(new RegExp(`^${HASH}$`), "A commit must be named by its full hash.");
const choice = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("commits"), commits: z.array(hash).max(MAX_COMMITS), files: z.array(z.string()) }),
  z.object({ kind: z.literal("named"), name: z.string().trim().min(1).max(4000) }),
]) satisfies z.ZodType<CodeChoice>;
export const codeChoice = z.object({ choice: choice.nullable() });

const time = z.int().nonnegative();
export const valueChanges = z
  .array(
    z.object({ name: z.string().min(1), value: z.string(), changed: time, base: time, series: z.string().max(100) }),
  )
  .max(MAX_CHANGES_AT_ONCE) satisfies z.ZodType<ValueChange[]>;
