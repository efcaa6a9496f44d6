import { type Sql, sql } from "./sql.ts";

/** TDQ's fields, as expressions over a row of `issues`. */

export interface Field {
  column: Sql;
  kind: "text" | "number" | "time" | "status" | "type" | "priority";
  /** For a field of other rows: turns a test of such a row into a test of the issue. */
  via?: (test: Sql) => Sql;
}

/** Lists are compared as one text. */
const joined = (list: Sql, separator: string) =>
  sql`(SELECT group_concat(value, ${separator}) FROM json_each(${list}))`;

/** UNION ends the walk even where imported parents form a cycle. */
export const descendantsOf = (parents: Sql) => sql`issues.id IN (
  WITH RECURSIVE below(id) AS (
    SELECT id FROM issues WHERE parent_id IN (${parents})
    UNION SELECT child.id FROM issues child JOIN below ON child.parent_id = below.id
  ) SELECT id FROM below)`;

const logs = (test: Sql) => sql`issues.id IN (SELECT shown_on FROM issue_logs WHERE ${test})`;
const comments = (test: Sql) => sql`issues.id IN (SELECT issue_id FROM comments WHERE ${test})`;
const files = (test: Sql) => sql`issues.id IN (SELECT issue_id FROM files WHERE ${test})`;
const epics = (test: Sql) => descendantsOf(sql`SELECT id FROM issues WHERE type = 'epic' AND ${test}`);
const latestHandoff = (test: Sql) => sql`(SELECT ${test} FROM handoffs WHERE issue_id = issues.id
  ORDER BY julianday(timestamp) DESC, seq DESC LIMIT 1)`;

const field = (column: Sql, kind: Field["kind"] = "text", via?: Field["via"]): Field => ({ column, kind, via });

export const FIELDS = new Map(
  Object.entries({
    id: field(sql`id`),
    title: field(sql`title`),
    description: field(sql`description`),
    status: field(sql`status`, "status"),
    type: field(sql`type`, "type"),
    priority: field(sql`priority`, "priority"),
    points: field(sql`points`, "number"),
    labels: field(joined(sql`labels`, ",")),
    parent: field(sql`parent_id`),
    implementer: field(sql`implementer_session`),
    reviewer: field(sql`reviewer_session`),
    minor: field(sql`iif(minor, 'true', 'false')`),
    branch: field(sql`created_branch`),
    sprint: field(sql`sprint`),
    created: field(sql`created_at`, "time"),
    updated: field(sql`updated_at`, "time"),
    closed: field(sql`closed_at`, "time"),
    epic: field(sql`id`, "text", epics),
    "epic.labels": field(joined(sql`labels`, ","), "text", epics),
    "log.message": field(sql`message`, "text", logs),
    "log.type": field(sql`type`, "text", logs),
    "log.session": field(sql`session_id`, "text", logs),
    "log.timestamp": field(sql`timestamp`, "time", logs),
    "comment.text": field(sql`text`, "text", comments),
    "comment.session": field(sql`session_id`, "text", comments),
    "comment.created": field(sql`created_at`, "time", comments),
    "file.path": field(sql`file_path`, "text", files),
    "file.role": field(sql`role`, "text", files),
    "handoff.done": field(joined(sql`done`, " "), "text", latestHandoff),
    "handoff.remaining": field(joined(sql`remaining`, " "), "text", latestHandoff),
    "handoff.decisions": field(joined(sql`decisions`, " "), "text", latestHandoff),
    "handoff.uncertain": field(joined(sql`uncertain`, " "), "text", latestHandoff),
    "handoff.timestamp": field(sql`timestamp`, "time", latestHandoff),
  }),
);
