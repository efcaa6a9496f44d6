/**
 * Step N takes a store from schema version N - 1 to N. A released step never changes: add another, and a sample
 * of its result under test/lite/samples.
 *
 * Times are RFC 3339 text, kept as they were imported, so they are compared through julianday(). There are no
 * foreign keys, since an import may name parents and dependencies that it does not hold.
 */
export const MIGRATIONS = [
  `
  CREATE TABLE issues (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE,
    status TEXT NOT NULL, type TEXT NOT NULL, priority TEXT NOT NULL, points INTEGER NOT NULL, minor INTEGER NOT NULL,
    parent_id TEXT, deleted_at TEXT, created_at TEXT NOT NULL, updated_at TEXT NOT NULL, closed_at TEXT, reviewed_at TEXT,
    implementer_session TEXT, creator_session TEXT, reviewer_session TEXT, review_requested_by_session TEXT,
    closed_by_session TEXT, created_branch TEXT, defer_until TEXT, defer_count INTEGER NOT NULL, due_date TEXT,
    sprint TEXT NOT NULL, labels TEXT NOT NULL, title TEXT NOT NULL, acceptance TEXT NOT NULL, description TEXT NOT NULL
  ) STRICT;
  CREATE INDEX issues_by_status ON issues (status, priority, deleted_at, type, points, created_at, updated_at, closed_at);
  CREATE INDEX issues_by_parent ON issues (parent_id) WHERE parent_id IS NOT NULL;

  CREATE TABLE logs (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, issue_id TEXT NOT NULL, session_id TEXT NOT NULL,
    work_session_id TEXT NOT NULL, type TEXT NOT NULL, timestamp TEXT NOT NULL, message TEXT NOT NULL
  ) STRICT;
  CREATE INDEX logs_by_issue ON logs (issue_id, work_session_id);
  CREATE INDEX logs_by_session ON logs (session_id);
  CREATE INDEX logs_by_time ON logs (julianday(timestamp));

  CREATE TABLE handoffs (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, issue_id TEXT NOT NULL, session_id TEXT NOT NULL,
    timestamp TEXT NOT NULL, done TEXT NOT NULL, remaining TEXT NOT NULL, decisions TEXT NOT NULL, uncertain TEXT NOT NULL
  ) STRICT;
  CREATE INDEX handoffs_by_issue ON handoffs (issue_id, julianday(timestamp));
  CREATE INDEX handoffs_by_time ON handoffs (julianday(timestamp));

  CREATE TABLE comments (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, issue_id TEXT NOT NULL, session_id TEXT NOT NULL,
    created_at TEXT NOT NULL, text TEXT NOT NULL
  ) STRICT;
  CREATE INDEX comments_by_issue ON comments (issue_id);

  CREATE TABLE reviews (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, issue_id TEXT NOT NULL, reviewer_session TEXT NOT NULL,
    decision TEXT NOT NULL, self_review INTEGER NOT NULL, reviewed_by TEXT NOT NULL, requested_by_session TEXT,
    created_at TEXT NOT NULL, superseded_at TEXT, summary TEXT NOT NULL
  ) STRICT;
  CREATE INDEX reviews_by_issue ON reviews (issue_id);

  CREATE TABLE dependencies (
    seq INTEGER PRIMARY KEY, dep_id TEXT NOT NULL, issue_id TEXT NOT NULL, depends_on_id TEXT NOT NULL,
    relation_type TEXT NOT NULL, UNIQUE (issue_id, depends_on_id)
  ) STRICT;
  CREATE INDEX dependencies_by_blocker ON dependencies (depends_on_id);

  CREATE TABLE files (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL, issue_id TEXT NOT NULL, file_path TEXT NOT NULL, role TEXT NOT NULL,
    linked_sha TEXT NOT NULL, linked_at TEXT NOT NULL, UNIQUE (issue_id, file_path)
  ) STRICT;

  CREATE TABLE involvement (
    seq INTEGER PRIMARY KEY, issue_id TEXT NOT NULL, session_id TEXT NOT NULL, role TEXT NOT NULL,
    UNIQUE (issue_id, session_id, role)
  ) STRICT;
  CREATE TABLE rework (seq INTEGER PRIMARY KEY, issue_id TEXT NOT NULL UNIQUE) STRICT;
  CREATE TABLE starts (
    seq INTEGER PRIMARY KEY, issue_id TEXT NOT NULL UNIQUE, commit_sha TEXT NOT NULL, branch TEXT NOT NULL,
    timestamp TEXT NOT NULL
  ) STRICT;

  CREATE TABLE sessions (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, key TEXT NOT NULL, name TEXT NOT NULL, branch TEXT NOT NULL,
    agent_type TEXT NOT NULL, agent_pid INTEGER NOT NULL, context_id TEXT NOT NULL, previous_session_id TEXT,
    started_at TEXT NOT NULL, last_activity TEXT, focus TEXT
  ) STRICT;
  CREATE INDEX sessions_by_key ON sessions (key);

  CREATE TABLE work_sessions (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, name TEXT NOT NULL, session_id TEXT NOT NULL,
    started_at TEXT NOT NULL, ended_at TEXT, start_sha TEXT NOT NULL
  ) STRICT;
  CREATE INDEX work_sessions_by_session ON work_sessions (session_id);
  CREATE TABLE tags (
    seq INTEGER PRIMARY KEY, issue_id TEXT NOT NULL, work_session_id TEXT NOT NULL, UNIQUE (issue_id, work_session_id)
  ) STRICT;

  -- A work session's log has no issue of its own, and shows on every issue that the session tagged.
  CREATE VIEW issue_logs AS
    SELECT issue_id AS shown_on, * FROM logs WHERE issue_id <> ''
    UNION ALL SELECT tags.issue_id, logs.* FROM tags
      JOIN logs ON logs.issue_id = '' AND logs.work_session_id = tags.work_session_id;

  CREATE TABLE boards (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, name TEXT NOT NULL, query TEXT NOT NULL,
    is_builtin INTEGER NOT NULL, view_mode TEXT NOT NULL, created_at TEXT NOT NULL, updated_at TEXT NOT NULL
  ) STRICT;
  INSERT INTO boards VALUES (1, 'bd-all-issues', 'All Issues', '', 1, 'swimlanes', strftime('%FT%TZ'), strftime('%FT%TZ'));
  CREATE TABLE pins (
    seq INTEGER PRIMARY KEY, board_id TEXT NOT NULL, issue_id TEXT NOT NULL, position INTEGER NOT NULL,
    UNIQUE (board_id, issue_id)
  ) STRICT;

  -- The newest changes. The highest seq is the change token.
  CREATE TABLE actions (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL, session_id TEXT NOT NULL, action TEXT NOT NULL, entity_type TEXT NOT NULL,
    entity_id TEXT NOT NULL, timestamp TEXT NOT NULL, previous_data TEXT NOT NULL, new_data TEXT NOT NULL
  ) STRICT;
  `,
];
