import type { Board, Comment, Dependency, LinkedFile, Review } from "#shared/td.ts";
import type { Database } from "./database.ts";
import { ActionTable, HandoffTable, LogTable } from "./history.ts";
import { IssueTable } from "./issues.ts";
import { SessionTable } from "./sessions.ts";
import { Table } from "./table.ts";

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

export function openStore(database: Database) {
  const table = <Row extends object>(name: string) => new Table<Row>(database, name);
  return {
    issues: new IssueTable(database, "issues"),
    logs: new LogTable(database, "logs"),
    handoffs: new HandoffTable(database, "handoffs"),
    actions: new ActionTable(database, "actions"),
    comments: table<Comment>("comments"),
    reviews: table<StoredReview>("reviews"),
    dependencies: table<Dependency>("dependencies"),
    files: table<LinkedFile>("files"),
    involvement: table<{ issue_id: string; session_id: string; role: "worked" | "reviewed" }>("involvement"),
    /** Issues that were rejected and not submitted since. */
    rework: table<{ issue_id: string }>("rework"),
    /** Where the checkout stood when an issue was last started. */
    starts: table<{ issue_id: string; commit_sha: string; branch: string; timestamp: string }>("starts"),
    sessions: new SessionTable(database, "sessions"),
    workSessions: table<WorkSession>("work_sessions"),
    tags: table<{ issue_id: string; work_session_id: string }>("tags"),
    boards: table<StoredBoard>("boards"),
    pins: table<{ board_id: string; issue_id: string; position: number }>("pins"),
  };
}

export type Store = ReturnType<typeof openStore>;
