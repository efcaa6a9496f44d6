import { hashLog } from "./habits.ts";
import { daysAgo, idOf, momentsOf, sha256 } from "./past.ts";
import { type Edit, log, REVIEWER, type Story } from "./script.ts";

/** RFC 3339 in the local zone. td sorts times as text, so imported ones must read like those that it writes later. */
function localTime(time: Date): string {
  const offset = -time.getTimezoneOffset();
  const clock = (milliseconds: number) => new Date(milliseconds).toISOString();
  return `${clock(+time + offset * 60_000).slice(0, 19)}${offset < 0 ? "-" : "+"}${clock(Math.abs(offset) * 60_000).slice(11, 16)}`;
}

const dateIn = (days: number | undefined) => (days === undefined ? undefined : localTime(daysAgo(-days)).slice(0, 10));

/** A story in the format of `td export`. */
export function toExportEntry(
  story: Story,
  sessionOf: (agent: string) => string | undefined,
  files: Map<string, string>,
  hashOf: (edits: Edit[]) => string,
) {
  const { ageDays = 1, dueInDays, deferDays, dependsOn = [], habit, past, steps: _, ...fields } = story;
  const id = idOf(story);
  const records = momentsOf(story).map(({ at, agent, step }, index) => ({
    step,
    key: sha256(`${id} ${index}`).slice(0, 8),
    stamp: { issue_id: id, session_id: sessionOf(agent), timestamp: localTime(at) },
  }));
  const created_at = localTime(daysAgo(ageDays));
  const updated_at = records.at(-1)?.stamp.timestamp ?? created_at;
  const worker = past && sessionOf(past.agent);
  const closing = past?.status === "closed" && { closed_at: updated_at, reviewer_session: sessionOf(REVIEWER) };
  const touched = records.flatMap(({ step }) => (step.kind === "commit" ? step.edits.map((edit) => edit.path) : []));

  return {
    issue: {
      type: "task",
      priority: "P2",
      ...fields,
      id,
      status: past?.status ?? "open",
      created_at,
      updated_at,
      created_branch: "main",
      creator_session: worker,
      implementer_session: past?.status === "open" ? undefined : worker,
      due_date: dateIn(dueInDays),
      defer_until: dateIn(deferDays),
      ...closing,
    },
    logs: records.flatMap(({ step, key, stamp }) => {
      const said = step.kind === "commit" && habit === "logs-hash" ? log(hashLog(hashOf(step.edits))) : step;
      return said.kind === "log" ? [{ id: `lg-${key}`, ...stamp, type: said.type, message: said.message }] : [];
    }),
    handoffs: records.flatMap(({ step, key, stamp }) =>
      step.kind === "handoff" ? [{ id: `ho-${key}`, ...stamp, ...step.lists }] : [],
    ),
    dependencies: dependsOn.map((depends_on_id) => ({ issue_id: id, depends_on_id, relation_type: "depends_on" })),
    files: [...new Set(habit === "tidy" ? touched : [])].map((file_path) => ({
      id: `ifl_${sha256(id + file_path).slice(0, 16)}`,
      issue_id: id,
      file_path,
      role: file_path.includes("test") ? "test" : "implementation",
      linked_sha: sha256(files.get(file_path) ?? ""),
      linked_at: updated_at,
    })),
  };
}
