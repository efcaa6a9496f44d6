import { Crosshair, Trash2 } from "lucide-react";
import { deleteIssues } from "#web/editing/delete.tsx";
import { toggleFocus } from "#web/editing/focus.ts";
import { useProject, useRow } from "#web/live/hooks.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { IconButton } from "#web/ui/button.tsx";

export function HeaderActions({ issue }: { issue: IssueRef }) {
  const row = useRow(issue);
  const focused = useProject(issue.project)?.focus === issue.id;
  if (!row) return null;
  return (
    <>
      <IconButton icon={Crosshair} label="Focus" aria-pressed={focused} onClick={() => toggleFocus(row)} />
      <IconButton icon={Trash2} label="Delete issue" onClick={() => deleteIssues([row])} />
    </>
  );
}
