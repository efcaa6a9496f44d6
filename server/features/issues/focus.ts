import type { Project } from "#server/projects/project.ts";
import { inTurn, sendOnce, type Write } from "#server/writes/write.ts";
import type { Empty } from "#shared/api.ts";
import { findIssue, idOf } from "./edit.ts";

/** The focus of the dashboard's own session. Agents each have theirs. */
export function setFocus(project: Project, typed: string | null): Write<Empty> {
  const focus = typed && idOf(project, typed);
  const find = async () =>
    ((await project.td.monitor()).monitor.focused_issue?.id ?? null) === focus ? {} : undefined;
  async function send() {
    if (focus) await findIssue(project, focus);
    await sendOnce<unknown>(project, (td) => td.focus(focus), find);
    project.update({ focus });
    return {};
  }
  return { send: () => inTurn(project, send), find };
}
