import { StatusIcon, statusLook } from "#web/issue/icons.tsx";
import { itemsOf } from "#web/live/hooks.ts";
import type { IssueRef } from "#web/live/request.ts";
import { useLive } from "#web/live/store.ts";
import { confirm } from "#web/ui/confirm.tsx";

/** td leaves an epic in review when a child is rejected, and would approve it over that child. Throws on a no. */
export async function confirmOverChildren(issue: IssueRef): Promise<void> {
  const rows = [...itemsOf(useLive.getState(), "rows", issue.project).values()];
  const unclosed = rows.filter((row) => row.parent_id === issue.id && row.status !== "closed");
  if (unclosed.length === 0) return;
  const children = unclosed.length === 1 ? "an unclosed child" : `${unclosed.length} unclosed children`;
  const body = (
    <ul className="flex flex-col gap-1.5">
      {unclosed.map(({ id, title, status }) => (
        <li key={id} className="flex items-center gap-2">
          <StatusIcon status={status} />
          <span className="shrink-0 font-mono text-muted text-xs">{id}</span>
          <span className="grow">{title}</span>
          <span className="shrink-0 text-muted text-xs">{statusLook(status).name}</span>
        </li>
      ))}
    </ul>
  );
  if (!(await confirm({ title: `Approve ${issue.id} over ${children}?`, body, action: "Approve anyway" }))) {
    throw new Error(`Nothing was approved: ${issue.id} has ${children}.`);
  }
}
