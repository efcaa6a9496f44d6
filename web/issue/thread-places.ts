import type { Timeline, TimelineEvent } from "#shared/events.ts";
import { lastRejection } from "#shared/history.ts";
import { type CodeVersion, type Work, wholeVersion } from "#shared/review.ts";
import { type Anchor, namesItsCode, type Thread } from "#shared/threads.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { queryClient } from "#web/live/queries.ts";
import { diffQuery, readLines } from "./code-queries.ts";
import { type Placed, placeOn } from "./follow.ts";

export async function placeIn(issue: IssueRef, anchor: Anchor, version: CodeVersion): Promise<Placed> {
  const { files } = await queryClient.fetchQuery(diffQuery(issue, version));
  return placeOn(anchor, files, (hash) => readLines(issue, hash));
}

/** An agent's remark does not say which code it is on, so that is taken from its round. Null if it is not known. */
function versionSeen({ sent }: Thread, events: TimelineEvent[], work: Work): CodeVersion | null {
  const end = events.find(({ time, status }) => status && time >= sent);
  if (end && end === lastRejection(events)) return work.rejected;
  return !end || end.status === "closed" ? wholeVersion(work) : null;
}

export async function placeThread(issue: IssueRef, thread: Thread, { events }: Timeline, work: Work): Promise<Placed> {
  const seen = namesItsCode(thread.anchor) ? null : versionSeen(thread, events, work);
  // git may have dropped that code since.
  const { anchor } = seen === null ? thread : await placeIn(issue, thread.anchor, seen).catch(() => thread);
  return placeIn(issue, anchor, wholeVersion(work));
}
