import type { Project } from "#server/projects/project.ts";
import { findIssue } from "./edit.ts";
import { inTurn, sendOnce } from "./write.ts";

/** The focus of the dashboard's own session. Agents each have theirs. */
export function setFocus(project: Project, typed: string | null): Promise<void> {
  return inTurn(project, async () => {
    const focus = typed && (await findIssue(project, typed)).id;
    const isSet = async () => ((await project.td.monitor()).monitor.focused_issue?.id ?? null) === focus || undefined;
    await sendOnce<unknown>(project, (td) => td.focus(focus), isSet);
    project.update({ focus });
  });
}
