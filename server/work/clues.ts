import type { Change } from "#server/git/changes.ts";
import { perProject } from "#server/projects/per-project.ts";
import type { Project } from "#server/projects/project.ts";
import { NO_HISTORY } from "#server/replica/history.ts";
import type { KnownIssue } from "#server/replica/issues.ts";
import { timelinesOf } from "#server/timeline/timelines.ts";
import { isHandoff, type TimelineEvent } from "#shared/events.ts";
import { approvedCodeIn } from "#shared/history.ts";
import { hashesIn, pathsIn, wordsIn } from "./mentions.ts";
import { isWord, LATEST_COMMIT, type Period, periodsIn } from "./periods.ts";

/** What td knows of one issue that leads to its code. Times are epoch milliseconds. */
export interface Clues {
  /** In lower case. */
  id: string;
  created: number;
  periods: Period[];
  /** Infinity while it is not closed. */
  closed: number;
  /** When its agents wrote to it. */
  spoke: number[];
  /** Where they ran td, latest first. */
  branches: string[];
  /** What may be commits' hashes, from its logs and handoffs. */
  hashes: string[];
  /** Linked, or named in its logs and handoffs. */
  paths: string[];
  /** Named in its title, description or criteria. */
  plannedPaths: string[];
  /** Of its title. */
  words: string[];
  /** What the user approved, if it is closed and td-tower has read the record of that. */
  approved?: Change[];
}

export const beginningOf = ({ periods, created }: Clues) => periods[0]?.from ?? created;

/** An agent that switches branch gets a new, unlinked session, which shows only as the author of later records. */
function branchesOf(project: Project, issue: KnownIssue, events: TimelineEvent[]): string[] {
  const sessions = (ids: Array<string | null>) => ids.flatMap((id) => project.collections.sessions.get(id ?? "") ?? []);
  const starters = events
    .filter(({ kind, actor }) => kind === "start" && actor === "agent")
    .map(({ session }) => session);
  const workers = sessions([issue.implementer_session, ...starters, issue.review_requested_by_session]);
  const agentTypes = new Set(workers.map(({ agent_type }) => agent_type));
  let isHandedIn = false;
  // What is written while it is in review may be a reviewer's, from another branch.
  const atWork = events.filter((event) => {
    const counts = !isHandedIn && (isWord(event) || (event.actor === "agent" && event.status));
    if (event.status) isHandedIn = event.status === "in_review" || event.status === "closed";
    return counts;
  });
  const writers = sessions(atWork.map(({ session }) => session));
  const all = [
    ...writers.reverse().filter(({ agent_type }) => agentTypes.size === 0 || agentTypes.has(agent_type)),
    ...workers,
  ];
  const names = all.filter(({ id }) => !project.info.ownSessions.includes(id)).map(({ branch }) => branch);
  // "default" is td's word for no branch.
  return [...new Set(names)].filter((name) => name && name !== "default");
}

function readClues(project: Project, issue: KnownIssue): Omit<Clues, "branches"> & { events: TimelineEvent[] } {
  const history = project.replica.histories.get(issue.id) ?? NO_HISTORY;
  const { events } = timelinesOf(project).of(issue.id);
  const said = events.filter((event) => isWord(event) || (event.actor === "agent" && event.status));
  const done = said
    .filter(({ kind }) => kind !== "reject")
    .map((event) => (isHandoff(event) ? event.done.join("\n") : event.text));
  const closing =
    issue.status === "closed"
      ? (events.findLast(({ status }) => status === "closed")?.time ?? Date.parse(issue.closed_at ?? issue.updated_at))
      : Infinity;
  return {
    id: issue.id.toLowerCase(),
    created: events[0]?.time ?? Date.parse(issue.created_at),
    periods: periodsIn(events, issue),
    closed: closing,
    spoke: said.filter(({ kind }) => !["approve", "reject", "close"].includes(kind)).map(({ time }) => time),
    hashes: hashesIn(done.join("\n")),
    paths: [...history.files.map(({ file_path }) => file_path), ...pathsIn(done.join("\n"))],
    plannedPaths: pathsIn([issue.title, history.description, history.acceptance].join("\n")),
    words: wordsIn(issue.title),
    approved: (issue.status === "closed" && approvedCodeIn(events)?.files) || undefined,
    events,
  };
}

/** By id, until its timeline changes. */
const knownClues = perProject((project) => {
  const known = new Map<string, { issue: KnownIssue; read: ReturnType<typeof readClues> }>();
  timelinesOf(project).on("changed", (timelines) => {
    for (const { id } of timelines) known.delete(id);
  });
  return known;
});

export function cluesOf(project: Project, issue: KnownIssue): Clues {
  const earlier = knownClues(project).get(issue.id);
  const read = earlier?.issue === issue ? earlier.read : readClues(project, issue);
  knownClues(project).set(issue.id, { issue, read });
  const { events, ...clues } = read;
  return { ...clues, branches: branchesOf(project, issue, events) };
}

/** When the commits of these issues can have been made. */
export function spanOf(issues: Clues[]): { from: number; to: number } {
  const worked = issues.filter(({ periods }) => periods.length > 0);
  const from = Math.min(...(worked.length > 0 ? worked : issues).map(beginningOf));
  return { from, to: Math.max(...issues.map(({ closed }) => closed)) + LATEST_COMMIT };
}
