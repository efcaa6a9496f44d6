import type { Decision, SessionSummary } from "./agents.ts";
import type { TimelineEvent } from "./events.ts";
import type { InboxItem } from "./inbox.ts";
import type { StoredValue } from "./stored.ts";
import type { Board, Issue, Session } from "./td.ts";
import type { TrackerKind } from "./vocabulary.ts";

/** What the server pushes over a tab's one WebSocket. The page sends only the list of what it watches. */

export const SOCKET_PATH = "/api/socket";
/** A page cannot set headers on a socket, so it offers two subprotocols: this one, then its token. */
export const SOCKET_PROTOCOL = "td-tower";
/** A frame comes at least this often, if need be without events, so that a page can tell silence from a dead link. */
export const HEARTBEAT_MS = 10_000;

/**
 * A POST here asks what became of a write, and never makes it. `?ago=` says how many milliseconds ago it was sent,
 * and `&elsewhere=true` that it went to another address.
 */
export const outcomePath = (method: string, path: string) => path.replace("/api/", `/api/outcome/${method}/`);

export interface ProjectInfo {
  /** Stable across runs and renames, and safe in a URL. */
  id: string;
  name: string;
  root: string;
  tracker: TrackerKind;
  /** Only `live` vouches for the rows. `reconnecting` and `failed` keep the last ones and are retried for ever. */
  state: "loading" | "live" | "reconnecting" | "failed";
  /** The cause while not live, or advice while live. */
  problem: { message: string; link?: string } | null;
  /** When the rows were last known to be right, as of the latest change of state. */
  syncedAt: number | null;
  /** While a first read of several pages is under way. `total` counts unclosed issues until those have been read. */
  progress: { loaded: number; total: number } | null;
  /** Whether logs and handoffs have been indexed; until then search and last activity know less. */
  indexed: boolean;
  /** The sessions that the dashboard's own requests run under. They are never agents. */
  ownSessions: string[];
  /** The issue that the dashboard's session has focused. */
  focus?: string | null;
}

/** An issue as lists show it. Deleted issues have no row. Times are epoch milliseconds. */
export interface Row
  extends Pick<
    Issue,
    | "id"
    | "title"
    | "status"
    | "type"
    | "priority"
    | "points"
    | "labels"
    | "minor"
    | "sprint"
    | "parent_id"
    | "implementer_session"
    | "defer_until"
    | "due_date"
  > {
  /** The issues that it waits for, leaving out closed and deleted ones. */
  blockers: string[];
  created: number;
  closed: number | null;
  /** The latest edit, log, handoff or comment. */
  active: number;
}

/** What the server mirrors into every tab, per project. Items are keyed by `id`, and only changed ones travel. */
export interface Collections {
  rows: Row;
  sessions: Session;
  boards: Board;
  inbox: InboxItem;
  /** The newest events, with their text cut short. */
  feed: TimelineEvent;
  summaries: SessionSummary;
  decisions: Decision;
}
export type CollectionName = keyof Collections;

/** In no snapshot: these reach a tab only while it watches them. It says which as a JSON array, whenever that changes. */
export const ON_DEMAND = ["feed", "summaries", "decisions"] as const satisfies CollectionName[];
export type OnDemand = (typeof ON_DEMAND)[number];
export const isOnDemand = (name: string): name is OnDemand => ON_DEMAND.some((other) => other === name);

export type Change = {
  [Name in CollectionName]: {
    type: "change";
    project: string;
    collection: Name;
    upsert: Array<Collections[Name]>;
    remove: string[];
    /** Part of a snapshot or first read, as opposed to something that just happened. */
    initial?: true;
    /** Replaces all that the tab holds of this collection. */
    whole?: true;
  };
}[CollectionName];

/**
 * What the page fetches on demand is cached under `[topic, project, id, …]`. This message expires it.
 * `issue`: anything about the issues in `ids`, or about any issue without them.
 * `project`: anything at all has changed; paced, since what listens asks td for slow queries.
 * `context`: the files that agents read, or just td's current handoffs.
 */
export type Topic = "issue" | "project" | "context";

/** The user's own values that have changed, or with `whole` all of them. That one follows `hello` in its frame. */
export interface StoredEvent {
  type: "stored";
  values: StoredValue[];
  whole?: true;
  /** Names each file that cannot be read. */
  problems: string[];
}

export type ServerEvent =
  /** Begins the first frame, whose changes are the snapshot: they replace all that the tab holds. */
  | { type: "hello"; build: string; demo: boolean; projects: ProjectInfo[] }
  | { type: "projects"; demo: boolean; projects: ProjectInfo[] }
  | { type: "stale"; project: string; topic: Topic; ids?: string[] }
  | StoredEvent
  | Change;

/** One frame. `seq` counts from 0 on each socket; a gap makes the page reconnect. */
export interface Frame {
  seq: number;
  events: ServerEvent[];
}
