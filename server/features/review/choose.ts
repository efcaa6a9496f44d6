import { least } from "d3-array";
import { Graph, readCommits } from "#server/git/commits.ts";
import { takeSnapshot } from "#server/git/snapshot.ts";
import type { Project } from "#server/projects/project.ts";
import type { KnownIssue } from "#server/replica/issues.ts";
import { toStoredChoice } from "#server/work/choice.ts";
import { beginningOf, cluesOf } from "#server/work/clues.ts";
import { LATEST_COMMIT } from "#server/work/periods.ts";
import { isBase } from "#server/work/place.ts";
import { type Code, readCode } from "#server/work/review-data.ts";
import { notesOf, repositoryOf } from "#server/work/sources.ts";
import { Failure } from "#shared/node/failure.ts";
import { type Candidates, type CodeChoice, MAX_COMMITS } from "#shared/review.ts";

/** What "Choose commits" offers, and what it does. */

const MOST_BEFORE = 20;

const lookAt = ({ repository, place }: Code) =>
  place.checkout ? takeSnapshot({ ...repository.folder, path: place.checkout }) : undefined;

/** The commits of all branches from just before the work began, and those that are shown. */
export async function readCandidates(project: Project, issue: KnownIssue): Promise<Candidates> {
  const code = await readCode(project, issue);
  const { repository } = code;
  const began = beginningOf(cluesOf(project, issue));
  const [graph, snapshot] = await Promise.all([Graph.read(repository, began - LATEST_COMMIT), lookAt(code)]);
  const plain = [...graph.commits].filter(([, { parents }]) => parents.length < 2);
  const before = plain.filter(([, { committed }]) => committed < began).slice(-MOST_BEFORE);
  const after = plain.filter(([, { committed }]) => committed >= began).slice(0, MAX_COMMITS);
  const shas = new Set([
    ...[...before, ...after].map(([sha]) => sha),
    ...code.commits.slice(-MAX_COMMITS).map(({ sha }) => sha),
  ]);
  const commits = (await readCommits(repository.folder, shas)).reverse().sort((a, b) => b.committed - a.committed);
  const branches = repository.branches.toSorted((a, b) => b.time - a.time);
  const bases = repository.bases.map(({ tip }) => tip);
  const added = branches.map(({ name, tip }) => ({ name, shas: graph.beyond(tip, bases) }));
  const branchOf = (sha: string) =>
    least(
      added.filter((one) => one.shas.has(sha)),
      ({ shas }) => shas.size,
    )?.name;
  return {
    commits: commits.map(({ sha, subject, author, committed }) => ({
      sha,
      subject,
      author,
      time: committed,
      branch: branchOf(sha),
    })),
    files: snapshot?.files.map(({ path }) => path).sort() ?? [],
    branches: branches.filter((branch) => !isBase(repository, branch)).map(({ name }) => name),
    worktrees: branches.flatMap(({ checkout }) => checkout ?? []),
  };
}

export async function chooseCode(project: Project, issue: KnownIssue, choice: CodeChoice | null): Promise<void> {
  const notes = notesOf(project);
  const files = choice?.kind === "commits" ? choice.files : [];
  const stored = choice && (await toStoredChoice(await repositoryOf(project, issue), choice));
  // Chosen files are those of the checkout that was shown, so the work must stay there.
  const branch = files.length > 0 ? (notes.choiceOf(issue.id)?.branch ?? null) : (stored?.branch ?? null);
  const time = Date.now();
  const problem = notes.choose(issue.id, stored ? { ...stored, branch, id: issue.id, time } : undefined);
  if (problem) throw new Failure("internal", problem);
  const snapshot = stored?.commits && (await lookAt(await readCode(project, issue)));
  if (snapshot)
    notes.addSnapshot(issue.id, {
      time,
      checkout: snapshot.checkout,
      head: snapshot.head,
      files: snapshot.files,
      chosen: files,
    });
}
