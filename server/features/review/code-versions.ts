import { git } from "#server/git/git.ts";
import type { Project } from "#server/projects/project.ts";
import type { History } from "#server/replica/history.ts";
import { folderOf, readReviewData } from "#server/work/review-data.ts";

/** An issue's commits can change only with its history or with the tip of some branch or worktree. */
const known = new WeakMap<History, { tips: string; digest: string }>();

/** The digest of each issue's commits, by its id. Cheap enough to ask for again and again. */
export async function readCodeVersions(project: Project, ids: string[]): Promise<Record<string, string>> {
  // A project without a repository has no tips, and no commits.
  const tips = await git(folderOf(project), ["rev-list", "--all", "--no-walk"]).catch(() => "");
  const versions = new Map<string, string>();
  for (const id of ids) {
    const history = project.replica.histories.get(id);
    if (!history) continue;
    let version = known.get(history);
    if (version?.tips !== tips) {
      version = { tips, digest: (await readReviewData(project, await project.read(id))).work.digest };
      known.set(history, version);
    }
    versions.set(id, version.digest);
  }
  return Object.fromEntries(versions);
}
