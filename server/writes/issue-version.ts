import { createHash } from "node:crypto";
import type { Project } from "#server/projects/project.ts";
import { timelinesOf } from "#server/timeline/timelines.ts";
import type { Detail } from "#shared/api.ts";
import { versionOfRow } from "#shared/issue-version.ts";
import type { Issue, IssueDetail } from "#shared/td.ts";

const digest = (value: unknown) => createHash("sha256").update(JSON.stringify(value)).digest("base64url").slice(0, 16);

export const textDigest = ({ title, description, acceptance }: Issue) => digest([title, description, acceptance]);

/** An issue as the page gets it, with what a write that depends on it must say that it saw. */
export function toDetail(project: Project, records: IssueDetail): Detail {
  const { issue, logs, dependencies, blocked_by } = records;
  const timeline = timelinesOf(project).ofDetail(records);
  const others = timeline.events.filter(({ kind, actor }) => kind === "comment" && actor !== "user");
  const seen = {
    ...versionOfRow(issue),
    handoff: digest(timeline.handoff?.id ?? ""),
    log: digest(logs.map((log) => log.id)),
    comments: digest(others.map((comment) => comment.id).sort()),
    text: textDigest(issue),
  };
  return { issue, dependencies, blocked_by, ...timeline, seen };
}
