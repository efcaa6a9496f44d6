import { parse } from "node:path";
import { z } from "zod";
import type { History } from "#server/projects/history.ts";
import type { Project } from "#server/projects/project.ts";
import { isRejection } from "#shared/markers.ts";
import type { Dossier } from "#shared/review.ts";
import { isStart, lastRejection, oldestFirst, timeOf } from "#shared/story.ts";
import type { IssueDetail } from "#shared/td.ts";
import { findWork, type Trail } from "./commits.ts";
import type { Folder } from "./git.ts";

/** What only `td show` tells: the start's commit, and times finer than a second. */
const shownSchema = z.object({
  git: z.object({ start_commit: z.string(), start_branch: z.string(), started_at: z.string() }).optional(),
  handoff: z.object({ timestamp: z.string() }).nullish(),
  logs: z.array(z.object({ message: z.string(), type: z.string(), timestamp: z.string() })).nullish(),
});
type Shown = z.infer<typeof shownSchema>;

/** An issue's history is replaced at every start, log and handoff, and the cached answer goes with it. */
const shownFor = new WeakMap<History, Shown>();

async function show(project: Project, id: string): Promise<Shown> {
  const history = project.replica.histories.get(id);
  // Inside a checkout, td would run git status there, with its lock and whatever programs are configured.
  const outside = parse(project.location.root).root;
  const shown = (history && shownFor.get(history)) ?? (await project.commands.json(["show", id], shownSchema, outside));
  if (history) shownFor.set(history, shown);
  return shown;
}

export const folderOf = ({ location, environment }: Project): Folder => ({ path: location.root, env: environment });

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

function trailOf(project: Project, { issue, logs: unordered, latest_handoff }: IssueDetail, shown: Shown): Trail {
  const logs = oldestFirst(unordered);
  const sessions = project.collection("sessions");
  const rejection = lastRejection(oldestFirst(shown.logs ?? []));
  const workers = [issue.review_requested_by_session, issue.implementer_session, latest_handoff?.session_id];
  const starters = logs.filter(isStart).map(({ session_id }) => session_id);
  const agents = [...workers, ...starters.toReversed()].filter((id) => id && !project.info.ownSessions.includes(id));
  const isAgents = ({ session_id }: { session_id: string }) => agents.includes(session_id);
  // An agent that switches branch gets a new session, which shows only as the author of later logs.
  const process = (id: string) => sessions.get(id)?.agent_type;
  const processes = agents.map((id) => process(id ?? ""));
  const writers = logs.map(({ session_id }) => session_id).filter((id) => processes.includes(process(id)));
  const branches = [...writers.toReversed(), ...agents].map((id) => sessions.get(id ?? "")?.branch);

  // A start with a reason logs only the reason. If a round ended before any plain start, the first log may be one.
  const marker = logs.find((log) => isStart(log) || isRejection(log.message) || log.type === "blocker");
  const first = marker && isStart(marker) ? marker : marker || !shown.git ? logs[0] : undefined;
  const latestStart = shown.git ? Date.parse(shown.git.started_at) : null;
  const firstStart = first ? Math.min(timeOf(first), latestStart ?? Infinity) : latestStart;
  const lastWord = logs.findLast(isAgents);
  const handedIn = issue.status === "in_review" || issue.status === "closed";
  return {
    ids: withDescendants(project, issue.id).map((id) => id.toLowerCase()),
    created: Math.min(Date.parse(issue.created_at), firstStart ?? Infinity),
    branches: [...new Set([...branches, shown.git?.start_branch])].flatMap((name) =>
      name && name !== "default" ? [name] : [],
    ),
    firstStart,
    startCommit: shown.git?.start_commit ?? null,
    restarted: rejection !== undefined || starters.length > 1 || (latestStart ?? 0) - (firstStart ?? 0) > 2000,
    rejected: rejection ? timeOf(rejection) : null,
    finished: handedIn ? Date.parse(lastWord?.timestamp ?? issue.updated_at) : null,
  };
}

export async function readTrail(project: Project, detail: IssueDetail): Promise<Trail> {
  return trailOf(project, detail, await show(project, detail.issue.id));
}

export async function readDossier(project: Project, detail: IssueDetail): Promise<Dossier> {
  const shown = await show(project, detail.issue.id);
  const trail = trailOf(project, detail, shown);
  const { handoffs = [], files = [] } = project.replica.histories.get(detail.issue.id) ?? {};
  const { rejected } = trail;
  // The index has whole seconds, so the latest handoff is judged by its exact time.
  const timeOfHandoff = (handoff: (typeof handoffs)[number]) =>
    timeOf(handoff.id === detail.latest_handoff?.id && shown.handoff ? shown.handoff : handoff);
  const current = rejected === null ? undefined : handoffs.findLast((handoff) => timeOfHandoff(handoff) < rejected);
  return { work: await findWork(folderOf(project), trail), handoffs, rejectedHandoff: current?.id ?? null, files };
}
