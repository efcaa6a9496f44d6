import { once } from "node:events";
import { addUp, changesOfCommits, isTrackerFile } from "#server/git/changes.ts";
import { ifGitFails } from "#server/git/git.ts";
import type { Repository } from "#server/git/repository.ts";
import { sizeOf, versionOfCommit, writeVersion } from "#server/git/version.ts";
import type { Project } from "#server/projects/project.ts";
import type { KnownIssue } from "#server/replica/issues.ts";
import { timelinesOf } from "#server/timeline/timelines.ts";
import type { TimelineEvent } from "#shared/events.ts";
import { approvedCodeIn, lastRejection } from "#shared/history.ts";
import { type CodeVersion, type Landing, MAX_COMMITS, NO_WORK, type ReviewData } from "#shared/review.ts";
import { readApproved } from "./approved.ts";
import { beginningOf, cluesOf } from "./clues.ts";
import { type Found, findWork } from "./find.ts";
import { findLanding } from "./landing.ts";
import { NOTICE } from "./periods.ts";
import { changesAt } from "./rounds.ts";
import { notesOf, recordsOf, repositoryOf, startCommitOf } from "./sources.ts";

/** Other issues' logs come with the index, and without them their commits may pass for this one's. */
const INDEX_WAIT = 3000;
const UNINDEXED = "The other issues' logs are still being read, so their work may be among this.";

export interface Code extends Found {
  repository: Repository;
  version: CodeVersion;
  /** Whether it is from the record of an approval. */
  isApproved: boolean;
}

async function waitForIndex(project: Project): Promise<void> {
  const signal = AbortSignal.timeout(INDEX_WAIT);
  while (!project.info.indexed && !project.info.problem && !signal.aborted)
    await once(project, "info", { signal }).catch(() => {});
}

/** What was approved, for a closed issue with a record of that; otherwise what there is now. */
export async function readCode(project: Project, issue: KnownIssue): Promise<Code> {
  await waitForIndex(project);
  const approved = issue.status === "closed" && approvedCodeIn(timelinesOf(project).of(issue.id).events);
  // td is asked while git is.
  if (!approved) startCommitOf(project, issue).catch(() => {});
  const repository = await repositoryOf(project, issue);
  const found = approved
    ? await readApproved(repository, approved)
    : await findWork(repository, recordsOf(project, issue), { choice: notesOf(project).choiceOf(issue.id) });
  if (!approved && !project.info.indexed && found.changes.length > 0) found.doubts.push(UNINDEXED);
  return {
    ...found,
    repository,
    isApproved: !!approved,
    version: await writeVersion(repository.folder, found.changes),
  };
}

/** Undefined where git cannot be read, so that there is no code to show or to approve. */
export const readCodeIfAny = (project: Project, issue: KnownIssue) =>
  readCode(project, issue).catch(ifGitFails(() => undefined));

async function versionAt(
  rejection: TimelineEvent | undefined,
  project: Project,
  issue: KnownIssue,
  repository: Repository,
): Promise<CodeVersion | null> {
  if (!rejection) return null;
  const { rejected } = notesOf(project).of(issue.id);
  if (rejection.actor === "user" && rejected && Math.abs(rejected.time - rejection.time) < NOTICE) return rejected.code;
  const changes = await changesAt(rejection.time, repository, recordsOf(project, issue)).catch(
    ifGitFails(() => undefined),
  );
  return changes ? writeVersion(repository.folder, changes) : null;
}

async function earlierVersions(project: Project, issue: KnownIssue, repository: Repository) {
  const { events } = timelinesOf(project).of(issue.id);
  const [last, own] = [lastRejection(events), lastRejection(events.filter(({ actor }) => actor === "user"))];
  const rejected = await versionAt(last, project, issue, repository);
  return { rejected, reviewed: own === last ? rejected : await versionAt(own, project, issue, repository) };
}

async function trackerVersion({ repository: { folder }, commits }: Code): Promise<CodeVersion> {
  const shas = commits.map(({ sha }) => sha);
  return writeVersion(folder, addUp([...(await changesOfCommits(folder, shas, isTrackerFile)).values()].flat()));
}

export async function readLanding(project: Project, issue: KnownIssue, code: Code): Promise<Landing | null> {
  if (issue.status !== "closed" || code.changes.length === 0) return null;
  const since = beginningOf(cluesOf(project, issue));
  return findLanding(code.repository, { ...code, message: `${issue.title} (${issue.id})`, since });
}

async function readWork(project: Project, issue: KnownIssue): Promise<Pick<ReviewData, "work" | "landing">> {
  const code = await readCode(project, issue);
  const { repository, reason, doubts, notes, version, place, uncommitted, leading } = code;
  const [size, leftOut, earlier, tracker, landing] = await Promise.all([
    sizeOf(repository.folder, version),
    writeVersion(repository.folder, issue.status === "closed" ? [] : code.leftOut),
    earlierVersions(project, issue, repository),
    trackerVersion(code),
    readLanding(project, issue, code),
  ]);
  const commits = code.commits.slice(-MAX_COMMITS).map((commit) => {
    const { sha, subject, body, author, committed, sharedWith } = commit;
    return { sha, subject, body, author, time: committed, version: versionOfCommit(commit), sharedWith };
  });
  if (commits.length < code.commits.length)
    notes.push(`Only the latest ${MAX_COMMITS} commits are listed. The diff has them all.`);
  const { branch, checkout } = place;
  return {
    work: {
      reason,
      doubts,
      notes,
      version,
      size,
      branch,
      checkout,
      commits,
      uncommitted,
      leading,
      ...earlier,
      tracker,
      leftOut,
      canBeChosen: !code.isApproved,
    },
    landing,
  };
}

export async function readReviewData(project: Project, issue: KnownIssue): Promise<ReviewData> {
  return {
    ...(await readWork(project, issue).catch(
      ifGitFails((reason) => ({ work: { ...NO_WORK, reason }, landing: null })),
    )),
    isChosen: !!notesOf(project).choiceOf(issue.id),
    files: project.replica.histories.get(issue.id)?.files ?? [],
  };
}
