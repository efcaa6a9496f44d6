import type { Detail } from "#shared/api.ts";
import type { Resolution } from "#shared/inputs.ts";
import { cut } from "#shared/text.ts";
import { placeName } from "#shared/threads.ts";
import { openIssue } from "#web/issue/open-issue.tsx";
import { send } from "#web/live/client.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { toast } from "#web/ui/toast.tsx";
import type { OpenRemark } from "./remarks.ts";

/** With the words before it, a title is within what td takes by default. */
const TITLE_LENGTH = 70;

export const resolveThread = (issue: IssueRef, body: Resolution) =>
  send("POST /projects/:project/issues/:id/resolutions", { params: issue, body });

function toIssue({ id, title }: Detail["issue"], { number, anchor, said }: OpenRemark) {
  const [firstLine = ""] = said.join("\n").split("\n");
  const quote = anchor.quote.map((line) => `    ${line}`).join("\n");
  const source = `Remark ${number} in the review of ${id} “${title}”, on ${anchor.path ? placeName(anchor) : "the whole change"}:`;
  return {
    title: `Follow up ${id}: ${cut(firstLine.startsWith("```") ? placeName(anchor) : firstLine, TITLE_LENGTH)}`,
    description: [source, quote, ...said].filter(Boolean).join("\n\n"),
  };
}

/** Makes an issue of each of these remarks, and resolves its thread with its id. */
export async function createFollowUps(issue: IssueRef, detail: Detail, remarks: OpenRemark[]): Promise<void> {
  const made: string[] = [];
  for (const remark of remarks) {
    const { number } = remark;
    let failure = `Remark ${number} of ${issue.id} did not become an issue.`;
    try {
      const { id } = await send("POST /projects/:project/issues", {
        params: issue,
        body: toIssue(detail.issue, remark),
      });
      made.push(id);
      failure = `Remark ${number} of ${issue.id} became ${id}, but is still marked as open.`;
      await resolveThread(issue, { number, resolved: true, followUp: id });
    } catch (error) {
      toast(`${failure} ${error instanceof Error ? error.message : error}`, { failure: true });
    }
  }
  const [id] = made;
  if (id) toast(`Created ${made.join(", ")}.`, { action: { label: "Open", run: () => openIssue({ ...issue, id }) } });
}
