import type { Comment, ExportEntry, Handoff, IssueDetail, LinkedFile, Log, Review } from "#shared/td.ts";
import { canonicalTime } from "./records.ts";

/** What has been written on an issue. Lists are oldest first. Times are in UTC, and whole seconds unless an export gave them. */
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

export const NO_HISTORY: History = {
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

interface Entry {
  id: string;
  timestamp: string;
}

const byTime = (a: Entry, b: Entry) => Date.parse(a.timestamp) - Date.parse(b.timestamp);

/** td sorts times as text, which goes wrong when writers are in different zones. */
function inOrder<Item extends Entry>(entries: Item[]): Item[] {
  return entries
    .map((entry) => ({ ...entry, timestamp: new Date(Date.parse(entry.timestamp) || 0).toISOString() }))
    .sort(byTime);
}

/** Entries from a detail, with the finer times that are known of them. */
function withKnownTimes<Item extends Entry>(entries: Item[], known: Entry[]): Item[] {
  const times = new Map(known.map(({ id, timestamp }) => [id, timestamp]));
  const timed = inOrder(entries.map((entry) => ({ ...entry, timestamp: canonicalTime(entry.timestamp) })));
  return timed.map((entry) => ({ ...entry, timestamp: times.get(entry.id) ?? entry.timestamp }));
}

function union(older: Handoff[], newer: Handoff[]): Handoff[] {
  return withKnownTimes([...new Map([...older, ...newer].map((handoff) => [handoff.id, handoff])).values()], older);
}

export function withDetail(known = NO_HISTORY, { issue, logs, comments, latest_handoff }: IssueDetail): History {
  return {
    description: issue.description,
    acceptance: issue.acceptance,
    logs: withKnownTimes(logs, known.logs),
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
export function withExport(
  known = NO_HISTORY,
  { issue, logs, handoffs, files }: ExportEntry,
  outdated: boolean,
): History {
  const oldestFirst = inOrder(handoffs.toReversed());
  if (outdated) {
    return {
      ...known,
      files,
      logs: withKnownTimes(known.logs, inOrder(logs)),
      handoffs: union(oldestFirst, known.handoffs),
    };
  }
  const { description, acceptance } = issue;
  return { ...known, description, acceptance, files, logs: inOrder(logs), handoffs: oldestFirst };
}

/** When the latest log, handoff or comment was written, to the second; 0 if there is none. */
export function lastWritten({ logs, handoffs, comments }: History): number {
  const times = [logs.at(-1)?.timestamp, handoffs.at(-1)?.timestamp, comments.at(-1)?.created_at];
  return Math.max(...times.map((time) => Date.parse(canonicalTime(time ?? ""))));
}
