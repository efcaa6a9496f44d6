import { versionOfRow } from "#shared/issue-version.ts";
import { statusLook } from "#web/issue/icons.tsx";
import { send } from "#web/live/client.ts";
import { optimistically } from "#web/live/optimistic.ts";
import type { IssueRow } from "#web/live/store.ts";
import { confirm } from "#web/ui/confirm.tsx";
import { toast } from "#web/ui/toast.tsx";
import { nameIssues, reportRefusals, runBatch } from "./batch.tsx";
import { IssueNames } from "./issue-names.tsx";
import { inTurn } from "./turns.ts";

const UNDER_WAY = ["in_progress", "in_review"];

/** Asks first. An issue whose status changes meanwhile, as when an agent starts it, is left alone. */
export async function deleteIssues(issues: IssueRow[]): Promise<void> {
  const noted = issues.map((row) => ({
    ...row,
    note: UNDER_WAY.includes(row.status) ? `${statusLook(row.status).name}: someone is working on it.` : undefined,
  }));
  const agreed = await confirm({
    title: `Delete ${nameIssues(issues)}?`,
    action: "Delete",
    destructive: true,
    body: (
      <>
        <p>
          Children are kept. In a terminal, <code>td restore ID</code> brings a deleted issue back.
        </p>
        <IssueNames issues={noted} />
      </>
    ),
  });
  if (!agreed) return;
  const outcome = await runBatch(issues, (row, stopped) => {
    const write = () =>
      send("DELETE /projects/:project/issues/:id", { params: row, body: { seen: versionOfRow(row) } });
    return optimistically(row, null, inTurn(row.project, write, stopped));
  });
  if (outcome.done.length > 0) toast(`Deleted ${nameIssues(outcome.done)}.`);
  reportRefusals(outcome);
}
