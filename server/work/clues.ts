import { parse } from "node:path";
import { z } from "zod";
import type { Project } from "#server/projects/project.ts";
import type { History } from "#server/replica/history.ts";
import { timelinesOf } from "#server/timeline/timelines.ts";
import { isAgentLog, type Timeline, type TimelineEvent } from "#shared/events.ts";
import { lastRejection } from "#shared/history.ts";
import type { Issue, IssueDetail } from "#shared/td.ts";
import type { Clues } from "./commits.ts";

/** A start's log and its snapshot are stamped a moment apart. */
const SAME_START_MS = 2000;

/** What only `td show` tells: the start's commit. */
const shownSchema = z.object({
  git: z.object({ start_commit: z.string(), start_branch: z.string(), started_at: z.string() }).optional(),
});
type Shown = z.infer<typeof shownSchema>;

/** An issue's history is replaced at every start, log and handoff, and the cached answer goes with it. */
const shownFor = new WeakMap<History, Promise<Shown>>();

function show(project: Project, id: string): Promise<Shown> {
  const history = project.replica.histories.get(id);
  // Inside a checkout, td would run git status there, with its lock and whatever programs are configured.
  const outside = parse(project.location.root).root;
  const shown = (history && shownFor.get(history)) ?? project.commands.json(["show", id], shownSchema, outside);
  if (history) {
    shownFor.set(history, shown);
    shown.catch(() => shownFor.delete(history));
  }
  return shown;
}

/** A parent's work is done under its children's ids. */
function withDescendants(project: Project, id: string): string[] {
  const ids = new Set([id]);
  const children = [...project.replica.issues.values()].filter(({ parent_id }) => parent_id);
  for (let size = 0; size < ids.size; ) {
    size = ids.size;
    for (const child of children) if (ids.has(child.parent_id ?? "")) ids.add(child.id);
  }
  return [...ids];
}

const isStart = ({ kind }: TimelineEvent) => kind === "start";

/** The agents' sessions that did the work, latest first. */
function workersOf(project: Project, issue: Issue, { events, handoff }: Timeline): string[] {
  const starters = events.filter(isStart).map(({ session }) => session);
  const named = [issue.review_requested_by_session, issue.implementer_session, handoff?.session];
  return [...named, ...starters.reverse()].flatMap((id) => (id && !project.info.ownSessions.includes(id) ? id : []));
}

/** An agent that switches branch gets a new, unlinked session, which shows only as the author of later logs. */
function branchesOf(project: Project, workers: string[], logs: TimelineEvent[]): string[] {
  const sessions = (ids: string[]) => ids.flatMap((id) => project.collections.sessions.get(id) ?? []);
  const agentTypes = new Set(sessions(workers).map(({ agent_type }) => agent_type));
  return sessions([...logs.map(({ session }) => session).reverse(), ...workers])
    .filter(({ agent_type }) => agentTypes.has(agent_type))
    .map(({ branch }) => branch);
}

/** If a round ended before any start that the records bear out, the first log stands in. */
function firstStartOf(logs: TimelineEvent[], latestStart: number | null): number | null {
  const marker = logs.find((log) => isStart(log) || ["reject", "block", "blocker"].includes(log.kind));
  if (!marker && latestStart !== null) return latestStart;
  const first = marker && isStart(marker) ? marker : logs[0];
  return first ? Math.min(first.time, latestStart ?? Infinity) : null;
}

export async function readClues(project: Project, detail: IssueDetail): Promise<Clues> {
  const { issue } = detail;
  const { git } = await show(project, issue.id);
  const timeline = timelinesOf(project).ofDetail(detail);
  const logs = timeline.events.filter((event) => isAgentLog(event) || event.status);
  const workers = workersOf(project, issue, timeline);
  const rejection = lastRejection(logs);
  const latestStart = git ? Date.parse(git.started_at) : null;
  const firstStart = firstStartOf(logs, latestStart);
  const lastWord = logs.findLast(({ session }) => workers.includes(session));
  const handedIn = issue.status === "in_review" || issue.status === "closed";
  const branches = new Set([...branchesOf(project, workers, logs), git?.start_branch ?? ""]);
  return {
    ids: withDescendants(project, issue.id).map((id) => id.toLowerCase()),
    created: Math.min(Date.parse(issue.created_at), firstStart ?? Infinity),
    // "default" is td's word for no branch.
    branches: [...branches].filter((name) => name && name !== "default"),
    firstStart,
    startCommit: git?.start_commit ?? null,
    restarted: !!rejection || logs.filter(isStart).length > 1 || (latestStart ?? 0) - (firstStart ?? 0) > SAME_START_MS,
    rejected: rejection?.time ?? null,
    finished: handedIn ? (lastWord?.time ?? Date.parse(issue.updated_at)) : null,
  };
}
