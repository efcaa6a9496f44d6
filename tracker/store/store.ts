import type { Board, Comment, Dependency, LinkedFile, Review, Session } from "#shared/td.ts";
import type { Database } from "./database.ts";
import { ActionTable, HandoffTable, LogTable } from "./history.ts";
import { IssueTable } from "./issues.ts";
import { Table } from "./table.ts";

export interface StoredSession extends Session {
  /** Who it belongs to. The newest session with a key is that caller's current one. */
  key: string;
  focus: string | null;
}

export interface StoredReview extends Review {
  issue_id: string;
}

export interface StoredBoard extends Board {
  view_mode: string;
  created_at: string;
  updated_at: string;
}

export interface WorkSession {
  id: string;
  name: string;
  session_id: string;
  started_at: string;
  ended_at: string | null;
  start_sha: string;
}

/** Where the checkout stood when an issue was last started. */
export interface Start {
  issue_id: string;
  commit_sha: string;
  branch: string;
  timestamp: string;
}

export function openStore(database: Database) {
  return {
    issues: new IssueTable(database),
    logs: new LogTable(database),
    handoffs: new HandoffTable(database),
    actions: new ActionTable(database),
    comments: new Table<Comment>(database, "comments", {
      plain: ["id", "issue_id", "session_id", "text", "created_at"],
    }),
    reviews: new Table<StoredReview>(database, "reviews", {
      // biome-ignore format: a list of names
      plain: [
        "id", "issue_id", "reviewer_session", "decision", "summary", "reviewed_by", "requested_by_session",
        "created_at", "superseded_at",
      ],
      flags: ["self_review"],
    }),
    dependencies: new Table<Dependency>(database, "dependencies", {
      plain: ["dep_id", "issue_id", "depends_on_id", "relation_type"],
    }),
    files: new Table<LinkedFile>(database, "files", {
      plain: ["id", "issue_id", "file_path", "role", "linked_sha", "linked_at"],
    }),
    involvement: new Table<{ issue_id: string; session_id: string; role: "worked" | "reviewed" }>(
      database,
      "involvement",
      {
        plain: ["issue_id", "session_id", "role"],
      },
    ),
    /** Issues that were rejected and not submitted since. */
    rework: new Table<{ issue_id: string }>(database, "rework", { plain: ["issue_id"] }),
    starts: new Table<Start>(database, "starts", { plain: ["issue_id", "commit_sha", "branch", "timestamp"] }),
    sessions: new Table<StoredSession>(database, "sessions", {
      // biome-ignore format: a list of names
      plain: [
        "id", "key", "name", "branch", "agent_type", "agent_pid", "context_id", "previous_session_id", "started_at",
        "last_activity", "focus",
      ],
    }),
    workSessions: new Table<WorkSession>(database, "work_sessions", {
      plain: ["id", "name", "session_id", "started_at", "ended_at", "start_sha"],
    }),
    tags: new Table<{ issue_id: string; work_session_id: string }>(database, "tags", {
      plain: ["issue_id", "work_session_id"],
    }),
    boards: new Table<StoredBoard>(database, "boards", {
      plain: ["id", "name", "query", "view_mode", "created_at", "updated_at"],
      flags: ["is_builtin"],
    }),
    pins: new Table<{ board_id: string; issue_id: string; position: number }>(database, "pins", {
      plain: ["board_id", "issue_id", "position"],
    }),
  };
}

export type Store = ReturnType<typeof openStore>;
