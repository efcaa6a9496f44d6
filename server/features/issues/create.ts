import type { Project } from "#server/projects/project.ts";
import { inTurn, sendOnce, type Write } from "#server/writes/write.ts";
import type { CreateResult } from "#shared/api.ts";
import type { NewIssue } from "#shared/inputs.ts";
import { isUnknown, messageOf } from "#shared/node/failure.ts";
import type { Issue } from "#shared/td.ts";
import { editIssue, findIssue } from "./edit.ts";

/** After a create whose outcome is unknown: an issue of ours with this title that was not there before. */
async function findCreated(project: Project, title: string, isNew: (issue: Issue) => boolean) {
  for await (const { issues } of project.td.pages({ search: title, search_mode: "text", include_closed: "true" })) {
    const created = issues.find(
      (issue) => issue.title === title && isNew(issue) && project.isOwn(issue.creator_session),
    );
    if (created) return created;
  }
}

const withoutSprint = (id: string, sprint: string) => `${id} was created without its sprint, “${sprint}”.`;

async function send(project: Project, { sprint, ...fields }: NewIssue): Promise<CreateResult> {
  const id = await inTurn(project, async () => {
    const parent_id = fields.parent_id && (await findIssue(project, fields.parent_id)).id;
    const known = new Set(project.replica.issues.keys());
    return sendOnce(
      project,
      (td) => td.create({ ...fields, parent_id }),
      async () => (await findCreated(project, fields.title, (issue) => !known.has(issue.id)))?.id,
    );
  });
  // The issue exists from here on: a failure now would invite a second one.
  await project.refresh([id]).catch(() => {});
  if (!sprint) return { id };
  try {
    // td's create drops the sprint.
    await editIssue(project, id, { set: { sprint }, was: { sprint: "" } }).send();
    return { id };
  } catch (error) {
    if (isUnknown(error)) throw error;
    return { id, warning: `${withoutSprint(id, sprint)} The cause: ${messageOf(error)}` };
  }
}

export function createIssue(project: Project, issue: NewIssue): Write<CreateResult> {
  const { title, sprint = "" } = issue;
  return {
    send: () => send(project, issue),
    async find(since) {
      const found = await findCreated(project, title, ({ created_at }) => Date.parse(created_at) >= since);
      return found && { id: found.id, warning: sprint && !found.sprint ? withoutSprint(found.id, sprint) : undefined };
    },
  };
}
