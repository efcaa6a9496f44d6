import { createHash } from "node:crypto";
import type { Project } from "#server/projects/project.ts";
import { readDossier } from "#server/review/dossier.ts";
import type { Detail } from "#shared/api.ts";
import { Failure } from "#shared/node/failure.ts";
import { describeDifferences, differences, type Seen } from "#shared/seen.ts";
import type { Issue, IssueDetail } from "#shared/td.ts";

const digest = (value: unknown) => createHash("sha256").update(JSON.stringify(value)).digest("base64url").slice(0, 16);

export const textDigest = ({ title, description, acceptance }: Issue) => digest([title, description, acceptance]);

export function withSeen(detail: IssueDetail): Detail {
  const { issue, logs, latest_handoff } = detail;
  const seen = {
    status: issue.status,
    handoff: digest(latest_handoff),
    log: digest(logs.map((log) => log.id)),
    text: textDigest(issue),
  };
  return { ...detail, seen };
}

async function withCommits(project: Project, detail: Detail): Promise<Seen> {
  const { work } = await readDossier(project, detail);
  // git takes a while, and td's state must be the last thing read before the write.
  return { ...withSeen(await project.read(detail.issue.id)).seen, commits: work.digest };
}

/** Refuses a write unless the issue, as just read from td, is what the user saw. */
export async function requireUnchanged(project: Project, now: Detail, seen: Seen): Promise<void> {
  const changed = differences(seen, seen.commits === undefined ? now.seen : await withCommits(project, now));
  if (changed.length === 0) return;
  const message = `Nothing was saved: ${describeDifferences(changed)} changed since you looked.`;
  throw new Failure("changed", message, { differences: changed });
}
