import type { Project } from "#server/projects/project.ts";
import type { CreateResult, NewIssue } from "#shared/edits.ts";
import { messageOf } from "#shared/node/failure.ts";
import type { Issue } from "#shared/td.ts";
import { editIssue, findIssue } from "./edit.ts";
import { inTurn, sendOnce } from "./write.ts";

/** After a create whose outcome is unknown: an issue of ours with this title that was not there before. */
async function findCreated(project: Project, title: string, isNew: (issue: Issue) => boolean) {
  for await (const { issues } of project.td.pages({ search: title, search_mode: "text", include_closed: "true" })) {
    const created = issues.find(
      (issue) => issue.title === title && isNew(issue) && project.isOwn(issue.creator_session),
    );
    if (created) return created.id;
  }
}

export async function createIssue(
  project: Project,
  { sprint, ...fields }: NewIssue,
  triedSince?: number,
): Promise<CreateResult> {
  const id = await inTurn(project, async () => {
    const earlier =
      triedSince && (await findCreated(project, fields.title, (issue) => Date.parse(issue.created_at) >= triedSince));
    if (earlier) return earlier;
    const parent_id = fields.parent_id && (await findIssue(project, fields.parent_id)).id;
    const known = new Set(project.replica.issues.keys());
    return sendOnce(
      project,
      (td) => td.create({ ...fields, parent_id }),
      () => findCreated(project, fields.title, (issue) => !known.has(issue.id)),
    );
  });
  // The issue exists from here on: a failure now would invite a second one.
  await project.refresh([id]).catch(() => {});
  try {
    // td's create drops the sprint.
    if (sprint) await editIssue(project, id, { set: { sprint }, was: { sprint: "" } });
    return { id };
  } catch (error) {
    return { id, warning: `${id} was created without its sprint, “${sprint}”. ${messageOf(error)}` };
  }
}
