import type { Comment, ExportEntry, Handoff, IssueDetail, LinkedFile, Log, Review } from "#shared/td.ts";
import { canonicalTime } from "./records.ts";

/** What has been written on an issue. Lists are oldest first; their times are whole seconds in UTC. */
export interface History {
  description: string;
  acceptance: string;
  logs: Log[];
  /** Only the latest until the project is indexed. */
  handoffs: Handoff[];
  files: LinkedFile[];
  /**
   * Whether the issue's detail has been read; the fields below are empty until then. It is read for issues that
   * change or are opened, for all in progress, in review or blocked, and for unclosed ones with open questions
   * or comments.
   */
  detailed: boolean;
  comments: Comment[];
  reviews: Review[];
  /** The only proof of a recorded approval. */
  activeReview: Review | null;
}

const EMPTY: History = {
  description: "",
  acceptance: "",
  logs: [],
  handoffs: [],
  files: [],
  detailed: false,
  comments: [],
  reviews: [],
  activeReview: null,
};

/** td sorts times as text, which goes wrong when writers are in different zones. */
function inOrder<Entry extends { timestamp: string }>(entries: Entry[]): Entry[] {
  return entries
    .map((entry) => ({ ...entry, timestamp: canonicalTime(entry.timestamp) }))
    .sort((a, b) => Date.parse(a.timestamp) - Date.parse(b.timestamp));
}

function union(older: Handoff[], newer: Handoff[]): Handoff[] {
  return inOrder([...new Map([...older, ...newer].map((handoff) => [handoff.id, handoff])).values()]);
}

export function withDetail(known = EMPTY, { issue, logs, comments, latest_handoff }: IssueDetail): History {
  return {
    description: issue.description,
    acceptance: issue.acceptance,
    logs: inOrder(logs),
    handoffs: union(known.handoffs, latest_handoff ? [latest_handoff] : []),
    files: known.files,
    detailed: true,
    comments: comments
      .map((comment) => ({ ...comment, created_at: canonicalTime(comment.created_at) }))
      .sort((a, b) => Date.parse(a.created_at) - Date.parse(b.created_at)),
    reviews: issue.reviews ?? [],
    activeReview: issue.active_review ?? null,
  };
}

/** An export that began before the last detail was read adds only what details lack. */
export function withExport(known = EMPTY, { issue, logs, handoffs, files }: ExportEntry, outdated: boolean): History {
  const oldestFirst = handoffs.toReversed();
  if (outdated) return { ...known, files, handoffs: union(oldestFirst, known.handoffs) };
  const { description, acceptance } = issue;
  return { ...known, description, acceptance, files, logs: inOrder(logs), handoffs: inOrder(oldestFirst) };
}

/** The latest log, handoff or comment. */
export function lastEntry({ logs, handoffs, comments }: History): { time: string; session: string } | undefined {
  const comment = comments.at(-1);
  return [handoffs.at(-1), logs.at(-1), comment && { ...comment, timestamp: comment.created_at }]
    .flatMap((entry) => (entry ? { time: entry.timestamp, session: entry.session_id } : []))
    .sort((a, b) => Date.parse(a.time) - Date.parse(b.time))
    .at(-1);
}
