import { sort } from "d3-array";
import { LRUCache } from "lru-cache";
import { ifGitFails } from "#server/git/git.ts";
import { takeSnapshot } from "#server/git/snapshot.ts";
import { perProject } from "#server/projects/per-project.ts";
import type { Project } from "#server/projects/project.ts";
import type { KnownIssue } from "#server/replica/issues.ts";
import { timelinesOf } from "#server/timeline/timelines.ts";
import { DAY, HOUR } from "#server/work/periods.ts";
import { isBase } from "#server/work/place.ts";
import { readCode, readLanding } from "#server/work/review-data.ts";
import { knownIssue, notesOf, readTips, repositoriesOf } from "#server/work/sources.ts";
import { type Landing, UNLANDED_DAYS, type Unlanded } from "#shared/review.ts";

/** Approved work that is not merged. */

const MOST_CHECKED = 100;
/** Each request does about this much, and the next goes on, so that a long list slows neither reviews nor agents. */
const BUDGET = 400;
/** Only a commit moves work on, but uncommitted work can also be thrown away. */
const RECHECK_AFTER = 60_000;

const closedAt = ({ closed_at }: KnownIssue) => Date.parse(closed_at ?? "");
/** An issue can be reopened and approved again. */
const keyOf = (issue: KnownIssue) => `${issue.id} ${issue.closed_at}`;

function wasApproved(project: Project, { id }: KnownIssue): boolean {
  const last = timelinesOf(project)
    .of(id)
    .events.findLast(({ status }) => status);
  return last?.actor !== "tracker" && (last?.kind === "approve" || last?.note === "after review");
}

/** With no other branch and nothing uncommitted, only work that td-tower has seen can have been left behind. */
async function hasLooseEnds(project: Project): Promise<boolean> {
  const repositories = await repositoriesOf(project);
  if (repositories.some((repository) => repository.branches.some((branch) => !isBase(repository, branch)))) return true;
  return (await Promise.all(repositories.map(({ folder }) => takeSnapshot(folder)))).some(
    ({ files }) => files.length > 0,
  );
}

interface Checked {
  tips: string;
  time: number;
  landing: Landing | null;
}

/** By approval. */
const checked = perProject(() => new LRUCache<string, Checked>({ max: MOST_CHECKED }));

async function landingOf(project: Project, id: string): Promise<Landing | null> {
  // The record of an approval is a comment, which only the detail has.
  const issue = knownIssue(project, await project.read(id));
  return readLanding(project, issue, await readCode(project, issue));
}

async function findUnlanded(project: Project): Promise<Unlanded[]> {
  const { replica } = project;
  const notes = notesOf(project);
  const landed = new Set(notes.landed);
  const recent = [...replica.issues.values()]
    .filter((issue) => issue.status === "closed" && closedAt(issue) > Date.now() - UNLANDED_DAYS * DAY)
    .sort((a, b) => closedAt(b) - closedAt(a))
    .slice(0, MOST_CHECKED)
    .filter((issue) => !landed.has(keyOf(issue)) && wasApproved(project, issue));
  if (recent.length === 0 || !project.info.indexed) return [];

  const tips = await readTips(project);
  const known = (issue: KnownIssue) => checked(project).get(keyOf(issue));
  const isDue = (check?: Checked) => check?.tips !== tips || check.time < Date.now() - RECHECK_AFTER;
  const due = recent.filter((issue) => isDue(known(issue)));
  const mayBeAny = due.length > 0 && (await hasLooseEnds(project));
  const isSurelyMerged = ({ id }: KnownIssue) => !mayBeAny && notes.of(id).snapshots.length === 0;
  // A new approval comes first, then what is listed, and last the older ones that have never been looked at.
  const turnOf = (issue: KnownIssue) => known(issue)?.time ?? (closedAt(issue) > Date.now() - HOUR ? 0 : Date.now());
  const deadline = Date.now() + BUDGET;
  for (const issue of sort(due, turnOf)) {
    if (Date.now() > deadline) break;
    const landing = isSurelyMerged(issue) ? null : await landingOf(project, issue.id);
    checked(project).set(keyOf(issue), { tips, time: Date.now(), landing });
  }

  const merged = recent.filter((issue) => known(issue) && (known(issue)?.landing?.state ?? "merged") === "merged");
  if (merged.length > 0) notes.addLanded(merged.map(keyOf));
  return recent.flatMap((issue) => {
    const landing = known(issue)?.landing;
    const dependents = replica.dependentsOf(issue.id).filter((id) => replica.issues.get(id)?.status !== "closed");
    return landing && landing.state !== "merged"
      ? { ...landing, id: issue.id, approved: closedAt(issue), dependents }
      : [];
  });
}

const lastRead = perProject(() => ({ done: Promise.resolve<unknown>(undefined) }));

/** Tabs take turns, so that each finds what the one before has worked out. */
export function readUnlanded(project: Project): Promise<Unlanded[]> {
  const read = lastRead(project)
    .done.then(() => findUnlanded(project))
    .catch(ifGitFails(() => []));
  lastRead(project).done = read.catch(() => {});
  return read;
}
