import { statusLook } from "#web/issue/icons.tsx";
import { timeSinceMove } from "#web/live/moved.ts";
import type { IssueRow } from "#web/live/store.ts";
import { REACTION_MS } from "#web/ui/deliberate.ts";
import { toast } from "#web/ui/toast.tsx";

/** A move that is begun now was decided on for the status before. Tells whether that is so. */
export function warnIfJustMoved(row: IssueRow): boolean {
  const justMoved = timeSinceMove(row) < REACTION_MS;
  if (justMoved) toast(`${row.id} has only just moved to ${statusLook(row.status).name}. Look, then try again.`);
  return justMoved;
}
