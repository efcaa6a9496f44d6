import { hash } from "node:crypto";
import type { Project } from "#server/projects/project.ts";
import type { History } from "#server/replica/history.ts";
import { readCodeIfAny } from "#server/work/review-data.ts";
import { readTips } from "#server/work/sources.ts";

/** An issue's commits can change only with its history or with the tip of some branch or worktree. */
const known = new WeakMap<History, { tips: string; digest: string }>();

/** The digest of each issue's commits, by its id. Cheap enough to ask for again and again. */
export async function readCodeVersions(project: Project, ids: string[]): Promise<Record<string, string>> {
  const tips = await readTips(project);
  const versions = new Map<string, string>();
  for (const id of ids) {
    const [issue, history] = [project.replica.issues.get(id), project.replica.histories.get(id)];
    if (!issue || !history) continue;
    let version = known.get(history);
    if (version?.tips !== tips) {
      const shas = (await readCodeIfAny(project, issue))?.commits.map(({ sha }) => sha);
      version = { tips, digest: hash("sha1", String(shas), "base64url") };
      known.set(history, version);
    }
    versions.set(id, version.digest);
  }
  return Object.fromEntries(versions);
}
