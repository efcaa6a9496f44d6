import { z } from "zod";

/**
 * The shapes of td's replies. Statuses, types and the like are plain strings and unknown fields are dropped,
 * so that a newer td still shows. Times are RFC 3339 with varying offsets: compare them parsed, never as text.
 */

/** td's CLI omits what is empty and its HTTP API sends null. Both are read as the same value. */
const orNull = z
  .string()
  .nullish()
  .transform((value) => value || null);
const orEmpty = z
  .string()
  .nullish()
  .transform((value) => value ?? "");
const listOf = <Item extends z.ZodType>(item: Item) =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);

const reviewSchema = z.object({
  id: z.string(),
  reviewer_session: z.string(),
  decision: z.string(),
  created_at: z.string(),
  self_review: z.boolean().default(false),
  summary: orEmpty,
  reviewed_by: orEmpty,
  requested_by_session: orNull,
  superseded_at: orNull,
});

export const issueSchema = z.object({
  id: z.string(),
  title: z.string(),
  description: orEmpty,
  acceptance: orEmpty,
  sprint: orEmpty,
  status: z.string(),
  type: z.string(),
  priority: z.string(),
  points: z.number().default(0),
  labels: listOf(z.string()),
  minor: z.boolean().default(false),
  defer_count: z.number().default(0),
  created_at: z.string(),
  updated_at: z.string(),
  parent_id: orNull,
  implementer_session: orNull,
  creator_session: orNull,
  reviewer_session: orNull,
  review_requested_by_session: orNull,
  closed_by_session: orNull,
  reviewed_at: orNull,
  closed_at: orNull,
  deleted_at: orNull,
  created_branch: orNull,
  defer_until: orNull,
  due_date: orNull,
  available_transitions: z.array(z.string()).optional(),
  active_review: reviewSchema.optional(),
  reviews: z.array(reviewSchema).optional(),
  dependency_summary: z.object({ blockers: listOf(z.object({ issue_id: z.string() })) }).optional(),
});

const logSchema = z.object({
  id: z.string(),
  issue_id: orEmpty,
  session_id: orEmpty,
  work_session_id: orEmpty,
  message: z.string(),
  type: orEmpty,
  timestamp: z.string(),
});

export const commentSchema = z.object({
  id: z.string(),
  issue_id: z.string(),
  session_id: orEmpty,
  text: z.string(),
  created_at: z.string(),
});

const handoffSchema = z.object({
  id: z.string(),
  issue_id: z.string(),
  session_id: orEmpty,
  done: listOf(z.string()),
  remaining: listOf(z.string()),
  decisions: listOf(z.string()),
  uncertain: listOf(z.string()),
  timestamp: z.string(),
});

const edgeSchema = z.object({ issue_id: z.string(), depends_on_id: z.string(), relation_type: z.string() });
export const dependencySchema = edgeSchema.extend({ dep_id: z.string() });

export const linkedFileSchema = z.object({
  id: z.string(),
  issue_id: z.string(),
  file_path: z.string(),
  role: z.string(),
  linked_sha: orEmpty,
  linked_at: z.string(),
});

export const boardSchema = z.object({
  id: z.string(),
  name: z.string(),
  query: orEmpty,
  is_builtin: z.boolean(),
  created_at: z.string(),
});

export const sessionSchema = z.object({
  id: z.string(),
  name: orEmpty,
  branch: orEmpty,
  agent_type: orEmpty,
  agent_pid: z.number().default(0),
  context_id: orEmpty,
  previous_session_id: orNull,
  started_at: z.string(),
  last_activity: orNull,
});

const activitySchema = z.object({
  timestamp: z.string(),
  session_id: orEmpty,
  type: z.string(),
  issue_id: orEmpty,
  message: orEmpty,
  log_type: orEmpty,
  action: orEmpty,
  entity_id: orEmpty,
  entity_type: orEmpty,
  previous_data: orEmpty,
  new_data: orEmpty,
});

export const issueDetailSchema = z.object({
  issue: issueSchema,
  logs: listOf(logSchema),
  comments: listOf(commentSchema),
  latest_handoff: handoffSchema.nullable(),
  /** What this issue waits for. */
  dependencies: listOf(dependencySchema),
  /** Despite its name: what waits for this issue. */
  blocked_by: listOf(dependencySchema),
});

export const exportEntrySchema = z.object({
  issue: issueSchema,
  logs: listOf(logSchema),
  handoffs: listOf(handoffSchema),
  dependencies: listOf(edgeSchema),
  files: listOf(linkedFileSchema),
});

export const issuePageSchema = z.object({ issues: listOf(issueSchema), total: z.number(), has_more: z.boolean() });

export const transitionReplySchema = z.object({
  issue: issueSchema,
  cascades: z.object({ parent_status_updates: listOf(issueSchema), auto_unblocked: listOf(issueSchema) }),
});

export const boardViewSchema = z.object({
  board: boardSchema,
  issues: listOf(z.object({ issue: issueSchema, position: z.number(), has_position: z.boolean() })),
});

export const healthSchema = z.object({ session_id: z.string(), change_token: z.string() });
export const sessionsSchema = z.object({ sessions: listOf(sessionSchema), current_session_id: z.string() });
export const monitorSchema = z.object({
  change_token: z.string(),
  monitor: z.object({ activity: listOf(activitySchema), focused_issue: z.object({ id: z.string() }).nullish() }),
});

export const tdErrorSchema = z.object({
  code: z.string(),
  message: z.string(),
  details: z.object({ fields: listOf(z.object({ field: z.string(), message: z.string() })) }).nullish(),
});

export const portFileSchema = z.object({ port: z.number().int().min(1).max(65535), pid: z.number().int().positive() });

export type Issue = z.infer<typeof issueSchema>;
export type Review = z.infer<typeof reviewSchema>;
export type Log = z.infer<typeof logSchema>;
export type Comment = z.infer<typeof commentSchema>;
export type Handoff = z.infer<typeof handoffSchema>;
export type Dependency = z.infer<typeof dependencySchema>;
export type LinkedFile = z.infer<typeof linkedFileSchema>;
export type Board = z.infer<typeof boardSchema>;
export type Session = z.infer<typeof sessionSchema>;
export type Activity = z.infer<typeof activitySchema>;
export type IssueDetail = z.infer<typeof issueDetailSchema>;
export type ExportEntry = z.infer<typeof exportEntrySchema>;
