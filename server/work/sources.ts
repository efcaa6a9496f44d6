import { parse } from "node:path";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { resolveCommits } from "#server/git/commits.ts";
import { type Folder, GitError, ifGitFails } from "#server/git/git.ts";
import { type ObjectStore, type Repository, readRepository } from "#server/git/repository.ts";
import { perProject } from "#server/projects/per-project.ts";
import type { Project } from "#server/projects/project.ts";
import { type KnownIssue, toKnownIssue } from "#server/replica/issues.ts";
import type { ProjectFiles } from "#server/state/project-files.ts";
import { WorkNotes } from "#server/state/work-notes.ts";
import { checkoutsUsing } from "#server/td/locate.ts";
import type { IssueDetail } from "#shared/td.ts";
import { cluesOf } from "./clues.ts";
import type { Records } from "./evidence.ts";
import { gatherClues } from "./rivals.ts";

/** Where one project's evidence comes from: its repository, td, and td-tower's notes. */

const notes = new WeakMap<Project, WorkNotes>();

export function openNotes(project: Project, files: ProjectFiles): WorkNotes {
  notes.set(project, new WorkNotes(files));
  return notesOf(project);
}

export function notesOf(project: Project): WorkNotes {
  const opened = notes.get(project);
  if (!opened) throw new Error(`Nothing watches the work in ${project.id}`);
  return opened;
}

/** Of an issue that has just been read. The replica has no deleted ones. */
export const knownIssue = (project: Project, { issue }: IssueDetail) =>
  project.replica.issues.get(issue.id) ?? toKnownIssue(issue, []);

const shownSchema = z.object({ git: z.object({ start_commit: z.string() }).optional() });
const startCommits = perProject(() => new LRUCache<string, Promise<string | null>>({ max: 1000 }));

/** Only `td show` tells it, and only a new start changes it. */
export function startCommitOf(project: Project, issue: KnownIssue): Promise<string | null> {
  const { periods } = cluesOf(project, issue);
  if (periods.length === 0) return Promise.resolve(null);
  const key = `${issue.id} ${periods.length} ${issue.status === "in_progress" && issue.updated_at}`;
  // Inside a checkout, td would run git status there, with its lock and whatever programs are configured.
  const outside = parse(project.location.root).root;
  const ask = () =>
    project.commands
      .json(["show", issue.id], shownSchema, outside)
      .then(({ git }) => /^[0-9a-f]{40,64}$/.exec(git?.start_commit ?? "")?.[0] ?? null);
  const answer = startCommits(project).get(key) ?? ask();
  startCommits(project).set(key, answer);
  answer.then(
    (head) =>
      head &&
      issue.status === "in_review" &&
      notesOf(project).addStart(issue.id, { time: periods.at(-1)?.from ?? 0, head }),
    () => startCommits(project).delete(key),
  );
  return answer;
}

export function recordsOf(project: Project, issue: KnownIssue): Records {
  return {
    ...gatherClues(project, issue),
    snapshotsOf: (id) => notesOf(project).of(id).snapshots,
    earlierStarts: notesOf(project).of(issue.id).starts,
    async startCommitOf(id) {
      const named = id === issue.id.toLowerCase() ? issue : project.replica.issues.get(id);
      return named ? startCommitOf(project, named) : null;
    },
  };
}

const MOST_REPOSITORIES = 10;
const outsideCheckouts = new LRUCache<Project, string[]>({
  max: 100,
  ttl: 30_000,
  memoMethod: ({ location }) => checkoutsUsing(location),
});

const folderAt = (project: Project, path: string): Folder => ({
  path,
  env: project.environment,
  objects: notesOf(project).objects,
});

/** The repositories in which the project's agents work, its own last. */
export async function repositoriesOf(project: Project): Promise<[Repository, ...Repository[]]> {
  const [own] = await Promise.allSettled([readRepository(folderAt(project, project.location.root))]);
  const found = own.status === "fulfilled" ? [own.value] : [];
  for (const path of outsideCheckouts.memo(project).slice(0, MOST_REPOSITORIES)) {
    if (
      found.some(({ branches }) => branches.some(({ checkout }) => checkout && `${path}/`.startsWith(`${checkout}/`)))
    )
      continue;
    const [other] = await Promise.allSettled([readRepository(folderAt(project, path))]);
    if (other.status === "fulfilled") found.unshift(other.value);
  }
  const [first, ...rest] = found;
  if (first) return [first, ...rest];
  throw own.status === "rejected" ? own.reason : new GitError("This project is not in a git repository.");
}

/** A tracker may serve a repository outside its folder, or several. The issue's start commit tells which. */
async function findRepository(project: Project, issue: KnownIssue): Promise<Repository> {
  const repositories = await repositoriesOf(project);
  const start = repositories.length > 1 && (await startCommitOf(project, issue));
  for (const repository of start ? repositories : []) {
    if (start && (await resolveCommits(repository, [start])).size > 0) return repository;
  }
  return repositories[0];
}

const lastFound = perProject(() => new LRUCache<string, ObjectStore>({ max: 100, ttl: 60_000 }));

export async function repositoryOf(project: Project, issue: KnownIssue): Promise<Repository> {
  const repository = await findRepository(project, issue);
  lastFound(project).set(issue.id, { folder: repository.folder, gitFolder: repository.gitFolder });
  return repository;
}

/** Enough to read what is named by its hash, which takes no look at the branches. */
export const objectStoreOf = async (project: Project, issue: KnownIssue): Promise<ObjectStore> =>
  lastFound(project).get(issue.id) ?? repositoryOf(project, issue);

/** Changes with every commit. Empty without a repository. */
export async function readTips(project: Project): Promise<string> {
  const repositories = await repositoriesOf(project).catch(ifGitFails(() => []));
  return repositories.flatMap(({ branches }) => branches.map(({ name, tip }) => `${name} ${tip}`)).join();
}
