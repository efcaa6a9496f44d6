import type { Detail } from "#shared/api.ts";
import type { Edit } from "#shared/edits.ts";
import type { IssueVersion } from "#shared/issue-version.ts";
import { editIssue } from "#web/editing/edit.ts";
import { moveIssue } from "#web/editing/move/move.tsx";
import { hasCode } from "#web/live/api-error.ts";
import type { IssueRow } from "#web/live/store.ts";

interface Change {
  /** The name of what `edit` sets. */
  field: string;
  edit: Edit;
  status: string;
  work: Promise<Detail>;
}

/**
 * A drop on another lane and column at once. The field goes before the status: it can be undone, a later change of it
 * would void an approval, and td moves the epic that the issue has at that moment.
 */
export async function editAndMove(row: IssueRow, { field, edit, status, work }: Change): Promise<boolean> {
  let edited = false;
  async function beforeWrite(seen: IssueVersion): Promise<void> {
    edited ||= await editIssue(row, edit, seen);
    if (!edited) throw new Error("Nothing was changed, and the recorded approval stands.");
  }
  const half = `The ${field} was changed, but the status was not.`;
  const moved = await moveIssue(row, status, { work, beforeWrite }).catch((error: Error) => {
    if (!edited) throw error;
    if (hasCode(error, "partly_saved")) throw new Error(`The ${field} was changed. ${error.message}`);
    throw new Error(`${half} The cause: ${error.cause ?? error.message}`);
  });
  if (edited && !moved) throw new Error(half);
  return moved;
}
